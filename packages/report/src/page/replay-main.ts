import { comparisonSummary, matchingNotes, partingOf, type Replay } from '@reef/results/replay-document';
import { BoardView, differencesIn, swatch } from './board-view.ts';
import { button, h, noteList, pageData, show } from './dom.ts';

const FRAMES_A_SECOND = [1, 2.5, 10, 30, 100, 300];

const replay = pageData<Replay>();
const { steps, solvers, firstDifference } = replay;
const parting = partingOf(replay);
const last = steps.length - 1;
let at = 0;
let playing: number | undefined;

const label = h('h2', { 'aria-live': 'polite' });
const views = solvers.map((_, side) => new BoardView(replay, side));
const boards = h(
  'div',
  { class: `sides${views.length > 1 ? ' pair' : ''}`, tabindex: '-1' },
  ...views.map(({ element }) => element),
);
const speed = h(
  'select',
  { 'aria-label': 'Speed' },
  ...FRAMES_A_SECOND.map((rate) => h('option', { value: String(rate) }, `${rate} frames/s`)),
);
speed.value = '2.5';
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
    steps[at].differs ? h('span', { class: 'bad' }, ` ≠ differs${differencesIn(steps[at])}`) : '',
  );
  for (const view of views) view.show(steps[at]);
}

function goToParting(): void {
  if (parting < 0) return;
  stepTo(parting);
  for (const view of views) view.revealDifference();
  if (boards.getBoundingClientRect().bottom > innerHeight || boards.getBoundingClientRect().top < bar.offsetHeight)
    scrollBy(0, boards.getBoundingClientRect().top - bar.offsetHeight);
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
  // By the clock, so that a speed which the screen cannot draw skips frames.
  let [position, before] = [at, performance.now()];
  playing = window.setInterval(() => {
    const now = performance.now();
    position += ((now - before) / 1000) * Number(speed.value);
    before = now;
    if (Math.floor(position) !== at) goTo(Math.floor(position));
  }, 16);
  play.textContent = 'Pause';
}

function onKey(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  // By the key's place, which neither Caps Lock nor a Korean layout changes.
  const key = event.code === 'KeyD' || event.key.toLowerCase() === 'd' ? 'd' : event.key;
  // A button keeps the space bar, and the slider steps by itself. The list of speeds keeps only the up and down arrows.
  const owned = key === ' ' ? target instanceof HTMLButtonElement : key !== 'd' && target === slider;
  if (owned || event.altKey || event.ctrlKey || event.metaKey) return;
  const sign = { ArrowLeft: -1, ArrowRight: 1 }[key];
  const action = {
    ' ': togglePlay,
    d: goToParting,
    Home: () => stepTo(0),
    End: () => stepTo(last),
    ...(sign && { [key]: () => (event.shiftKey ? views[0].box.scrollBy(80 * sign, 0) : stepTo(at + sign)) }),
  }[key];
  if (action === undefined) return;
  event.preventDefault();
  action();
}

for (const { box } of views) {
  box.addEventListener('scroll', () => {
    for (const other of views)
      if (other.box !== box && other.box.querySelector('table') && box.querySelector('table'))
        other.box.scrollTo(box.scrollLeft, box.scrollTop);
  });
}
// A button that was clicked with the mouse must not keep the space bar.
document.addEventListener(
  'click',
  ({ target, detail }) => detail > 0 && target instanceof HTMLButtonElement && boards.focus({ preventScroll: true }),
);
slider.addEventListener('input', () => stepTo(Number(slider.value)));
document.addEventListener('keydown', onKey);
document.title = `Reef replay: ${replay.title}`;
const named = new Map(replay.looks.toReversed().flatMap((look) => (look.name ? [[look.name, look] as const] : [])));
const controls = h(
  'div',
  { class: 'controls' },
  button('Previous', () => stepTo(at - 1)),
  play,
  button('Next', () => stepTo(at + 1)),
  solvers.length > 1 &&
    button(
      firstDifference < 0 && parting >= 0 ? 'Go to where one stops' : 'Go to first difference',
      goToParting,
      parting < 0 ? { disabled: '' } : {},
    ),
  speed,
  slider,
);
const bar = h('div', { class: 'bar' }, controls, label);
show(
  h('h1', {}, replay.title),
  solvers.length > 1 && h('p', { class: 'headline' }, comparisonSummary(replay)),
  ...matchingNotes(replay).map((note) => h('p', {}, note)),
  noteList(replay.notes),
  bar,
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
    `← and → step. With Shift, they scroll the board. Space plays, and Home and End jump to the ends.${solvers.length > 1 ? ' The key d goes to the first difference.' : ''}`,
  ),
);
goTo(firstDifference);
for (const view of views) view.revealDifference();
