import { isatty } from 'node:tty';
import { counted } from '@reef/core/units';
import { checkWritable, writeAtomically } from '@reef/core/write-file';
import { DEFAULTS } from '@reef/harness/defaults';
import { replayHtml } from '@reef/report/html';
import { outputLines, stepLines } from '@reef/report/replay-text';
import { comparisonSummary, matchingNotes, partingOf, type Replay } from '@reef/results/replay-document';
import type { Command } from 'commander';
import { examples, repeated, wholeNumber } from './flags.ts';
import { paint, say, warn } from './output.ts';
import { perform } from './perform.ts';
import { ProgressView } from './progress.ts';
import { inputReader } from './read-input.ts';
import { playInTerminal } from './replay-player.ts';

interface ReplayFlags {
  solver?: string[];
  command?: string;
  case?: string;
  input?: string;
  html?: string;
  all?: boolean;
  maxFrames: number;
}

export function define(command: Command): void {
  command
    .argument('[PROBLEM]', 'an id or a folder (default: the problem you are in)')
    .option('--solver <S>', "a solver's name or a file's path; give two to compare (default: reference)", repeated)
    .option('--command <CMD>', 'a command, as one of the two')
    .option('--case <NAME>', 'a stored case (default: the first)')
    .option('--input <FILE>', 'an input file instead, or "-" for standard input')
    .option('--html <FILE>', 'write a self-contained page instead')
    .option('--all', 'print every frame, even on a terminal or with two solvers')
    .option('--max-frames <N>', 'the most frames to keep from a solver', wholeNumber(1, 1_000_000), DEFAULTS.maxFrames)
    .addHelpText(
      'after',
      examples(
        'reef replay 21609 --case long-fall',
        'reef replay 21609 --solver reference --solver wrong-clockwise --case largest-ties --html replay.html',
      ),
    )
    .action(replay);
}

async function replay(problem: string | undefined, flags: ReplayFlags): Promise<void> {
  if (flags.html !== undefined) checkWritable(flags.html);
  const options = { ...flags, problem, solvers: flags.solver, onEvent: new ProgressView().onEvent };
  const recorded = await perform((engine, signal) =>
    engine.replay({ ...options, signal, readInput: inputReader(signal) }),
  );
  if (flags.html !== undefined) {
    writeAtomically(flags.html, replayHtml(recorded));
    say(`Wrote ${flags.html}, with ${counted(recorded.steps.length, 'frame')}.`);
  } else if (isatty(0) && process.stdout.isTTY && process.env.TERM !== 'dumb' && !flags.all)
    await playInTerminal(recorded);
  else printSteps(recorded, flags.all || partingOf(recorded) < 0);
  say(...[...matchingNotes(recorded), comparisonSummary(recorded), ...outputLines(recorded)].filter(Boolean));
  warn(...recorded.notes);
}

/** All of them, or the first difference and the frame before it. */
function printSteps(recorded: Replay, all: boolean): void {
  const [{ steps }, firstDifference] = [recorded, partingOf(recorded)];
  const [from, to] = all ? [0, steps.length - 1] : [Math.max(0, firstDifference - 1), firstDifference];
  for (let at = from; at <= to; at++) process.stdout.write(`${stepLines(recorded, at, paint).join('\n')}\n\n`);
}
