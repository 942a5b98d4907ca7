import { comparisonSummary, type Replay } from '../../results/replay-document.ts';
import { boardView, swatch } from './board-view.ts';
import { button, h, pageData, show } from './dom.ts';

const PLAY_MS = 400;

const replay = pageData<Replay>();
const { steps, solvers, firstDifference } = replay;
const last = steps.length - 1;
let at = 0;
let playing: number | undefined;

const label = h('h2', { 'aria-live': 'polite' });
const boards = h('div', { class: 'sides' });
const slider = h('input', { type: 'range', min: '0', max: String(last), 'aria-label': 'Frame' });
const play = button('Play', togglePlay, { class: 'play' });

function goTo(step: number): void {
  at = Math.max(0, Math.min(last, step));
  if (at === last) pause();
  slider.value = String(at);
  slider.setAttribute('aria-valuetext', `${at + 1} of ${steps.length}, ${steps[at].label}`);
  label.replaceChildren(
    h('span', { class: 'muted' }, `${at + 1}/${steps.length} `),
    steps[at].label,
    steps[at].differs ? h('span', { class: 'bad' }, ' ≠ differs') : '',
  );
  const scrolled = [...boards.querySelectorAll('.scroll')].map(({ scrollLeft }) => scrollLeft);
  boards.replaceChildren(...solvers.map((_, side) => boardView(replay, steps[at], side)));
  for (const [side, box] of [...boards.querySelectorAll('.scroll')].entries())
    if (scrolled[side]) box.scrollLeft = scrolled[side];
}

function stepTo(step: number): void {
  pause();
  goTo(step);
}

function pause(): void {
  clearInterval(playing);
  playing = undefined;
  play.textContent = 'Play';
}

function togglePlay(): void {
  if (playing !== undefined) {
    pause();
    return;
  }
  if (at === last) goTo(0);
  playing = window.setInterval(() => goTo(at + 1), PLAY_MS);
  play.textContent = 'Pause';
}

function onKey(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  // The slider, a board that scrolls, and a button under the space bar have their own uses for keys.
  const scrolls = target.classList.contains('scroll') && target.scrollWidth > target.clientWidth;
  const owned =
    event.key === ' ' ? target instanceof HTMLButtonElement : event.key !== 'd' && (target === slider || scrolls);
  if (owned || event.altKey || event.ctrlKey || event.metaKey) return;
  const step = {
    ArrowLeft: at - 1,
    ArrowRight: at + 1,
    Home: 0,
    End: last,
    d: firstDifference < 0 ? at : firstDifference,
  }[event.key];
  if (step === undefined && event.key !== ' ') return;
  event.preventDefault();
  if (step === undefined) togglePlay();
  else stepTo(step);
}

slider.addEventListener('input', () => stepTo(Number(slider.value)));
document.addEventListener('keydown', onKey);
document.title = `Reef replay: ${replay.title}`;
const named = new Map(replay.looks.toReversed().flatMap((look) => (look.name ? [[look.name, look] as const] : [])));
show(
  h('h1', {}, replay.title),
  solvers.length > 1 && h('p', { class: 'headline' }, comparisonSummary(replay)),
  replay.notes.length > 0 && h('ul', { class: 'notices' }, ...replay.notes.map((note) => h('li', {}, note))),
  h(
    'div',
    { class: 'controls' },
    button('Previous', () => stepTo(at - 1)),
    play,
    button('Next', () => stepTo(at + 1)),
    solvers.length > 1 &&
      button('Go to first difference', () => stepTo(firstDifference), firstDifference < 0 ? { disabled: '' } : {}),
    slider,
  ),
  label,
  boards,
  h('p', { class: 'values' }, ...[...named].map(([name, look]) => h('span', {}, swatch('span', look), ` ${name}`))),
  h(
    'div',
    { class: 'sides' },
    ...solvers.map(({ name, output }) =>
      h('section', {}, h('h3', {}, `${name} printed`), h('pre', { tabindex: '0' }, output || '(nothing)')),
    ),
  ),
  h(
    'p',
    { class: 'muted' },
    `Keys: ← and → step, space plays, Home and End jump${solvers.length > 1 ? ', d goes to the first difference' : ''}.`,
  ),
);
goTo(firstDifference);
