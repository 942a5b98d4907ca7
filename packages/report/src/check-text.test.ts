import { expect, test } from 'vitest';
import { checkText, solutionText } from './check-text.ts';
import { plain } from './paint.ts';

const solution = (file, outcome, fields) => ({
  file,
  outcome,
  problem: '1000',
  site: 'boj',
  counterexample: null,
  notes: [],
  storedRuns: 1,
  runs: 30,
  distinctRuns: 25,
  smallestInputBytes: 4,
  largestInputBytes: 9,
  ...fields,
});
const failing = (file, verdict) => solution(file, 'differs', { counterexample: { verdict, message: 'It failed.' } });
const copies = (count, one) => Array(count).fill(one);
const linesOf = (solutions) => checkText({ solutions, left: 0 }, plain).trimEnd().split('\n');

test.each([
  [
    'agrees a.py (boj 1000 A+B)\n  No difference on 1 stored case and 30 generated inputs: 25 different, 4 to 9 bytes.',
    solution('a.py', 'agrees', { title: 'A+B' }),
  ],
  [
    'WA a.py (boj 1000)\n  It failed.\n  note: One.\n  note: Two.',
    { ...failing('a.py', 'WA'), notes: ['One.', 'Two.'] },
  ],
  [
    'unchecked a.py\n  Name one.',
    solution('a.py', 'unchecked', { problem: null, site: undefined, message: 'Name one.' }),
  ],
  [
    'broken a\\n.py (boj 1000)\n  \\e[2J\n  note: \\r',
    solution('a\n.py', 'broken', { message: '\u001b[2J', notes: ['\r'] }),
  ],
])('one solution can read %j', (text, one) => {
  expect(solutionText(one, plain)).toBe(text);
});

test('the table has what needs attention, most urgent first, and only counts what agrees', () => {
  const broken = solution('b.py', 'broken', { message: 'gen.py crashed.\nTraceback' });
  expect(linesOf([solution('a.py', 'agrees'), broken, failing('c.py', 'TLE'), failing('d.py', 'WA')])).toEqual([
    'WA                        boj 1000  d.py',
    'too slow on this machine  boj 1000  c.py',
    'broken                    boj 1000  b.py: gen.py crashed.',
    '4 solutions: 1 wrong, 1 too slow on this machine, 1 with no difference found, 1 with a broken problem.',
  ]);
});

test.each([
  [9, 9, false],
  [10, 0, true],
])(
  'beside a broken problem, %i unchecked solutions get %i lines, and every wrong one is named',
  (count, named, refers) => {
    const lines = linesOf([
      ...copies(count, solution('a.py', 'unchecked')),
      solution('b.py', 'broken'),
      ...copies(12, failing('c.py', 'WA')),
    ]);
    const counts = ['WA', 'broken', 'unchecked'].map(
      (status) => lines.filter((line) => line.startsWith(status)).length,
    );
    expect(counts).toEqual([12, 1, named]);
    expect(lines.includes('--json gives the reason for each.')).toBe(refers);
  },
);

test.each([
  [1, /^Remembered 1 result from .* affects it has changed\. Pass --fresh/],
  [2, /^Remembered 2 results from .* affects them has changed\. Pass --fresh/],
])('the last line says that %i came from an earlier run', (count, line) => {
  const remembered = copies(count, solution('a.py', 'agrees', { remembered: true }));
  expect(linesOf([...remembered, solution('b.py', 'agrees')]).at(-1)).toMatch(line);
});

test('a verdict against a sole reference is listed and counted apart', () => {
  const sole = solution('a.py', 'differs', { counterexample: { verdict: 'WA', message: '', soleReference: 'r' } });
  expect(linesOf([sole, failing('b.py', 'WA')])).toEqual([
    'WA  boj 1000  b.py',
    'Against a sole reference, which may itself be wrong:',
    '  WA  boj 1000  a.py',
    '2 solutions: 2 wrong (1 against a sole reference).',
  ]);
});

test('solutions that were given a file are named, though they agree', () => {
  const lines = linesOf(copies(12, solution('a.py', 'agrees', { localFiles: ['input.txt'] })));
  expect([lines[0], lines[1], lines[11]]).toEqual([
    'warning: Reef gave 12 solutions a file that the judge would not supply:',
    '  a.py: input.txt',
    '  and 2 more, which --json names',
  ]);
});

test('a few solutions that all agree are listed with their problems', () => {
  expect(linesOf([solution('a.py', 'agrees')])[0]).toMatch(/^agrees {2}boj 1000 {2}a\.py: 1 stored case and 30 /);
});
