import { expect, test } from 'vitest';
import { cellDiffers, channelsOf, comparisonSummary, inkOn, partingOf, valueDiffers } from './replay-document.ts';

const left = { rows: [[0, 1, 2]], values: { score: '3', round: '1', only: 'left' } };
const right = { rows: [[0, 5], [0]], values: { score: '4', round: '1', constructor: 'right' } };

test.each([
  [0, 0, false],
  [0, 1, true],
  [0, 2, true],
  [1, 0, true],
  [5, 5, false],
])('whether the cell at row %i and column %i differs is %s', (row, col, differs) => {
  expect(cellDiffers({ pictures: [left, right] }, row, col)).toBe(differs);
});

test.each([
  ['score', true],
  ['round', false],
  ['only', false],
  ['constructor', false],
])('whether the value "%s" differs is %s', (name, differs) => {
  expect(valueDiffers({ pictures: [left, right] }, name)).toBe(differs);
});

test('nothing differs in a frame that only one solver has', () => {
  for (const pictures of [[left], [left, null], [null, right]])
    expect([cellDiffers({ pictures }, 0, 1), valueDiffers({ pictures }, 'score')]).toEqual([false, false]);
});

test.each([
  [0, 4, 0],
  [-1, 4, 4],
  [-1, -1, -1],
])('solvers that differ at %i and stop at %i part at %i', (firstDifference, firstAfterStop, parting) => {
  expect(partingOf({ firstDifference, firstAfterStop })).toBe(parting);
});

// Each step is given as the names of the solvers that have its frame.
test.each([
  ['', ['a'], { solvers: [{ name: 'a' }] }],
  ['The first difference is at frame 1, "round 1".', ['ab', 'a'], { firstDifference: 0, firstAfterStop: 1 }],
  ['The solvers share no label, so no frames were compared.', ['a', 'b'], {}],
  ['The one frame that both have is alike.', ['a', 'ab'], {}],
  ['The 2 frames that both have are alike, but the outputs differ, from line 3.', ['ab', 'ab'], { outputsDifferAt: 3 }],
  [
    'The 2 frames that both have are alike. b stops after frame 2, "round 2".',
    ['ab', 'ab', 'a'],
    { firstAfterStop: 2 },
  ],
  ['The one frame that both have is alike. a stops after frame 1, "round 1".', ['ab', 'b'], { firstAfterStop: 1 }],
])('a comparison is summed up as "%s"', (summary, owners, facts) => {
  const solvers = [{ name: 'a' }, { name: 'b' }];
  const steps = owners.map((has, at) => ({
    label: `round ${at + 1}`,
    pictures: solvers.map(({ name }) => (has.includes(name) ? left : null)),
  }));
  expect(comparisonSummary({ solvers, steps, firstDifference: -1, firstAfterStop: -1, ...facts })).toBe(summary);
});

// These have the greater contrast by WCAG's formula.
test.each([
  ['#ffffff', '#000000'],
  ['#00ff00', '#000000'],
  ['#ff0000', '#000000'],
  ['#808080', '#000000'],
  ['#666666', '#ffffff'],
  ['#0000ff', '#ffffff'],
])('the ink on %s is %s', (background, ink) => {
  expect(inkOn(background)).toBe(ink);
});

test("a colour's channels are read in either letter case", () => {
  expect(channelsOf('#0aFF80')).toEqual([10, 255, 128]);
});
