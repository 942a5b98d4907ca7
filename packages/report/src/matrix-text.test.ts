import { expect, test } from 'vitest';
import { cell, documentOf } from '../test/documents.ts';
import { casesText, matrixText, noticesText } from './matrix-text.ts';
import { plain } from './paint.ts';

const textOf = (results, showExpected) => matrixText(documentOf(results), plain, showExpected);
const many = (count, make) => Array.from({ length: count }, (_, at) => make(at + 1));
const detail = { message: 'Line 1 differs.' };

test('failures come first, then the table with each problem named once, and then the headline', () => {
  const results = [
    cell('mine', 'WA', { case: 'a', detail }),
    cell('mine', 'TLE', { case: 'b', cpuMs: 2500 }),
    cell('wrong-a', 'WA', { detail }),
    cell('mine', 'AC', { problem: '상어' }),
  ];
  expect(textOf(results)).toBe(`WA sum mine, case a
  Line 1 differs.
  also: b (TLE)

problem  solver   verdict  passed  max CPU  max memory
sum      mine     WA TLE      0/2   2.50 s      1.0 MB
         wrong-a  WA          0/1   2.0 ms      1.0 MB  as expected
상어     mine     AC          1/1   2.0 ms      1.0 MB

Failed: 1 solver not as expected (4 runs of 3 solvers).
`);
});

test('an expected failure is explained on request', () => {
  expect(textOf([cell('wrong-a', 'WA', { detail })], true)).toMatch(/^WA sum wrong-a, case small\n {2}Line 1 differs/);
});

test('a wrong solver that nothing rejects is a failure', () => {
  expect(textOf([cell('wrong-a', 'AC')])).toMatch(/^Not rejected: sum wrong-a\n {2}It must be rejected/);
});

test('a compile error is told once, and blames no case', () => {
  const unrun = { cpuMs: null, wallMs: null, peakRssBytes: null, detail: { message: 'expected ";"' } };
  const [failure, table] = textOf(many(3, (at) => cell('mine', 'CE', { ...unrun, case: `t${at}` }))).split('\n\n');
  expect(failure).toBe('CE sum mine\n  expected ";"');
  expect(table).toMatch(/max CPU.*\nsum +mine +CE +0\/3 +n\/a +n\/a$/);
});

test('wall time is never passed off as CPU time', () => {
  expect(textOf([cell('mine', 'AC', { cpuMs: null })])).toMatch(/max wall.*\n.* 30 ms /);
});

test("a solver's further failures are named up to eight, and then counted", () => {
  expect(textOf(many(11, (at) => cell('mine', 'WA', { case: `t${at}` })))).toContain('t8 (WA), t9 (WA), and 2 more\n');
});

test('ten failing solvers are explained, and the table still has them all', () => {
  const text = textOf(many(12, (at) => cell(`s${at}`, 'WA')));
  expect([text.match(/^WA sum/gm).length, text.match(/ 0\/1 /g).length]).toEqual([10, 12]);
  expect(text).toContain('Failures of 2 more solvers are not shown.');
});

test('no name can drive the terminal or begin a line', () => {
  const name = '\u001b[2J\nname';
  const document = documentOf(['1', '2'].map((end) => cell(name, 'WA', { problem: name, case: name + end })));
  for (const text of [matrixText(document, plain), casesText(document, plain)]) {
    expect(text).toContain('\\e[2J\\nname');
    expect(text).not.toContain('\u001b');
    expect(text).not.toMatch(/^ *name/m);
  }
});

test('each case is listed with its standard error, whether it passed or failed', () => {
  const results = [
    cell('mine', 'AC', { case: 'a', stderr: 'one\ntwo' }),
    cell('mine', 'AC', { case: 'b' }),
    cell('mine', 'RE', { case: 'c', detail: { message: '', stderr: 'three' } }),
  ];
  expect(casesText({ results }, plain)).toBe(`sum mine  a  AC  2.0 ms  1.0 MB
  | one
  | two
sum mine  b  AC  2.0 ms  1.0 MB
sum mine  c  RE  2.0 ms  1.0 MB
  | three

`);
});

test('warnings come before errors, and an error names its problem', () => {
  const notices = { errors: [{ problem: 'sum', message: 'It is\rbroken.' }], warnings: [{ message: 'It is slow.' }] };
  expect(noticesText(notices, plain)).toBe('warning: It is slow.\nerror: sum: It is\\rbroken.\n');
});
