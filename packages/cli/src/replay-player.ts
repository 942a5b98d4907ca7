import { constants } from 'node:os';
import { emitKeypressEvents, type Key } from 'node:readline';
import { stepLines } from '@reef/report/replay-text';
import { comparisonSummary, matchingNotes, partingOf, type Replay } from '@reef/results/replay-document';
import { paint } from './output.ts';

const PLAY_MS = 300;
/** The alternate screen, with no cursor and no wrapping. */
const ENTER = '\u001b[?1049h\u001b[?25l\u001b[?7l';
const LEAVE = '\u001b[?7h\u001b[?25h\u001b[?1049l';

/** Steps through a replay with the keyboard, until the user leaves. */
export async function playInTerminal(replay: Replay): Promise<void> {
  const { stdin, stdout } = process;
  const last = replay.steps.length - 1;
  const keys = `←/→ step  PgUp/PgDn 10  Home/End  space play${replay.solvers.length > 1 ? '  d first difference' : ''}  ↑/↓ </> scroll  q quit`;
  const footer = [
    ...matchingNotes(replay),
    comparisonSummary(replay),
    ...replay.notes.map((note) => note.split('\n')[0]),
    paint('dim', keys),
  ].filter(Boolean);
  const view = { at: Math.max(0, partingOf(replay)), top: 0, firstCol: 0 };
  let playing: NodeJS.Timeout | undefined;

  const draw = () => {
    const [title, ...body] = stepLines(replay, view.at, paint, {
      width: stdout.columns || 80,
      firstCol: view.firstCol,
    });
    const room = Math.max(1, (stdout.rows || 24) - footer.length - 3);
    view.top = Math.max(0, Math.min(view.top, body.length - room));
    const more = body.length > view.top + room ? paint('dim', '↓ more') : '';
    const lines = [replay.title, title, ...body.slice(view.top, view.top + room), more, ...footer];
    stdout.write(`\u001b[H${lines.map((line) => `\u001b[2K${line}`).join('\r\n')}\u001b[J`);
  };
  const pause = () => {
    clearInterval(playing);
    playing = undefined;
  };
  const goTo = (at: number) => {
    view.at = Math.max(0, Math.min(last, at));
    if (view.at === last) pause();
    draw();
  };
  const press = ({ name, sequence }: Key) => {
    const wasPlaying = playing !== undefined;
    pause();
    if (name === 'space' && !wasPlaying) playing = setInterval(() => goTo(view.at + 1), PLAY_MS);
    view.top += { down: 1, j: 1, up: -1, k: -1 }[name ?? ''] ?? 0;
    view.firstCol = Math.max(0, view.firstCol + ({ '>': 1, '<': -1 }[sequence ?? ''] ?? 0));
    const jump = { home: 0, end: last, d: partingOf(replay) < 0 ? view.at : partingOf(replay) }[name ?? ''];
    goTo(jump ?? view.at + ({ right: 1, l: 1, left: -1, h: -1, pagedown: 10, pageup: -10 }[name ?? ''] ?? 0));
  };

  const restore = () => stdout.write(LEAVE);
  // Exiting, rather than dying of a signal, lets the terminal be put back.
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.once(name, () => process.exit(128 + constants.signals[name]));
  process.once('exit', restore);
  stdout.write(ENTER);
  stdout.on('resize', draw);
  emitKeypressEvents(stdin);
  stdin.setRawMode(true);
  draw();
  await new Promise<void>((resolve) => {
    stdin.once('end', resolve);
    stdin.on('keypress', (_text, key: Key) =>
      key.name === 'q' || key.name === 'escape' || (key.ctrl && key.name === 'c') ? resolve() : press(key),
    );
  });
  pause();
  stdin.setRawMode(false).pause();
  process.off('exit', restore);
  restore();
}
