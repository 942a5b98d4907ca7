import { comparisonSummary, matchingNotes } from '@reef/results/replay-document';
import { expect, test } from 'vitest';
import { align } from './align.ts';
import { Looks } from './looks.ts';

/** Each frame is "label=cells", with one row. */
const recording = (text, ending = 'whole') => ({
  ending,
  frames: text.split('|').map((frame) => {
    const [label, cells] = frame.split('=');
    return { label, rows: [cells.split(' ')], values: {} };
  }),
});
const REFERENCE = 'start=1 1 0 2 2|r1 cut=-2 -2 0 2 2|r1 turn=2 2 0 -2 -2|r2 cut=-2 -2 0 -2 -2|r2 turn=-2 -2 -2 -2 0';

function compared(mine, { disagree = true, ending = 'whole', swapped = false } = {}) {
  const order = (pair) => (swapped ? pair.toReversed() : pair);
  const recordings = order([recording(REFERENCE), recording(mine, ending)]);
  const replay = {
    solvers: order([{ name: 'reference' }, { name: 'mine' }]),
    ...align(recordings, new Looks([], ''), { leadSide: Number(swapped), disagree }),
  };
  return [...matchingNotes(replay), comparisonSummary(replay)].join('\n');
}

test.each([false, true])('one frame a round matches in another notation, with the order swapped: %s', (swapped) => {
  const said = compared('t0=1 1 9 2 2|t1=2 2 9 0 0|t2=0 0 0 0 9', { disagree: false, swapped });
  expect(said).toContain('mine seems to write 9 for 0, 0 for -2.');
  expect(said).toMatch(/The 3 frames that both have are alike\.$/);
});

test('a notation may write two cells alike', () => {
  expect(compared('t1=2 2 0 0 0|t2=0 0 0 0 0')).toMatch(/write 0 for -2\..*\nThe 2 frames that both have are alike\.$/);
});

test('a wrong board is set beside the step that the earlier frames matched', () => {
  expect(compared('t1=2 2 9 0 0|t2=0 9 0 0 0')).toMatch(
    /first difference is at frame 5, "r2 turn . t2".* match are "r1 turn . t1"/,
  );
});

test('a board with no equal is no difference if the outputs agree', () => {
  expect(compared('t1=2 2 0 -2 -2|t2=2 1 2 1 2', { disagree: false })).toContain(
    'were not compared. The first of mine\'s is frame 4, "t2".',
  );
});

test('boards of another size or in unknown cells are not compared', () => {
  for (const mine of ['t1=1 1', 't1=a b c d e|t2=e d c b a']) expect(compared(mine)).not.toContain('first difference');
});

test('a wrong number under the same label is no notation', () => {
  expect(compared('start=1 1 0 2 2|r1 cut=-2 -2 0 3 3')).toBe('The first difference is at frame 2, "r1 cut".');
});

test.each([
  ['start=1 1 0 2 2|r1 cut=-2 -2 0 2 2', 'whole', true],
  ['start=1 1 0 2 2|r1 cut=-2 -2 0 2 2', 'cut', false],
  ['r1 cut=-2 -2 0 2 2|r2 cut=-2 -2 0 -2 -2', 'whole', false],
  ['start=1 1 0 2 2', 'whole', false],
  ['start=1 1 0 2 2', 'failed', true],
  ['t1=2 2 0 -2 -2', 'whole', true],
  ['t1=2 2 0 -2 -2', 'cut', false],
  ['t1=-2 -2 0 2 2|t2=-2 -2 0 -2 -2', 'whole', false],
  ['before 1=1 1 0 2 2|before 2=2 2 0 -2 -2', 'whole', false],
])('whether %s, %s, is said to stop early is %s', (mine, ending, stops) => {
  expect(compared(mine, { ending }).includes('mine stops')).toBe(stops);
});

test('a wrong first round does not teach one text for two cells', () => {
  expect(compared('t1=9 9 9 2 1')).not.toMatch(/9 for .*9 for/);
});

function summaryOf(first, second, disagree) {
  const alignment = align([recording(first), recording(second)], new Looks([], ''), { leadSide: 0, disagree });
  return comparisonSummary({ solvers: [{ name: 'a' }, { name: 'b' }], ...alignment });
}

test('rounds that are counted from 0 and from 1 are alike', () => {
  const [fromZero, fromOne] = ['r 0=1 2 3|r 1=2 3 1|r 2=3 1 2', 'r 1=1 2 3|r 2=2 3 1|r 3=3 1 2'];
  expect(summaryOf(fromZero, fromOne, false)).toBe('The 3 frames that both have are alike.');
});

test('a solver with the same output does not stop early, though it shows one round less', () => {
  expect(summaryOf('r 0=1 2|r 1=2 1|r 2=1 1', 'r 0=1 2|r 1=2 1', false)).not.toContain('stops');
});
