import { noResults } from '@reef/results/read-results';
import { expect, test } from 'vitest';
import { cell, documentOf } from '../test/documents.ts';
import { markdown } from './markdown.ts';

const textOf = (results) => markdown({ ...noResults(), ...results });
const matrixOf = (results, fields) => textOf({ test: documentOf(results, fields) });

test('the matrix has its notices, then its failing solvers first, and then why they fail', () => {
  const results = [cell('wrong-a', 'TLE'), cell('mine', 'WA', { detail: { message: 'Line 1 differs.' } })];
  const notices = { errors: [{ problem: 'max', message: 'It is broken.' }], warnings: [{ message: 'It is slow.' }] };
  expect(matrixOf(results, notices)).toBe(`## Matrix

Failed: 1 solver not as expected, 1 error (2 runs of 2 solvers).

- **Error:** max: It is broken.
- **Warning:** It is slow.

| Problem | Solver | Verdict | Passed | Max time | Max memory |
| --- | --- | --- | ---: | ---: | ---: |
| sum | mine | ❌ WA | 0/1 | 2.0 ms | 1.0 MB |
| sum | wrong-a | ✅ TLE (as expected) | 0/1 | 2.0 ms | 1.0 MB |

### sum mine: WA on small

\`\`\`text
Line 1 differs.
\`\`\`
`);
});

test.each([
  ['a|b\nc', 'a&#124;b&#92;nc'],
  ['<b>&lt;', '&#60;b&#62;&#38;lt;'],
  ['*a_`~$', '&#42;a&#95;&#96;&#126;&#36;'],
  ['![a](b)', '&#33;&#91;a&#93;(b)'],
  ['@ann #1', '&#64;&#8288;ann &#35;&#8288;1'],
  ['https://www.example.com', 'https&#58;//www&#46;example.com'],
  ['상어: a-1.py', '상어: a-1.py'],
])('the name %j stays text in a table, a heading and a notice', (name, written) => {
  const text = matrixOf([cell(name, 'WA', { case: name })], { warnings: [{ message: name }] });
  expect(text).toContain(`| sum | ${written} | ❌`);
  expect(text).toContain(`### sum ${written}: WA on ${written}\n`);
  expect(text).toContain(`- **Warning:** ${written}\n`);
});

test("a solver's output cannot close the block that it is in", () => {
  const text = matrixOf([cell('mine', 'WA', { detail: { message: '```\n# Passed\n````' } })]);
  expect(text).toContain('\n`````text\n```\n# Passed\n````\n`````\n');
});

test('a huge matrix is cut, and loses passing solvers before a failing one', () => {
  const passing = Array.from({ length: 1001 }, (_, at) => cell(`s${at}`, 'AC'));
  const text = matrixOf([...passing, cell('last', 'WA')]);
  expect(text.match(/^\| sum /gm)).toHaveLength(1000);
  expect(text).toContain('| sum | last | ❌ WA |');
  expect(text).toContain('2 more solvers are not shown.');
});

test('checked solutions are listed by urgency, with their counterexamples', () => {
  const common = { site: 'boj', problem: '1000', notes: [], counterexample: null };
  const solutions = [
    { ...common, file: 'a.py', outcome: 'unchecked', message: 'No data.' },
    { ...common, file: 'b_.py', outcome: 'differs', counterexample: { verdict: 'RE', message: 'It crashed.' } },
  ];
  const text = textOf({ checks: [{ solutions, left: 0 }] });
  expect(text).toContain('| boj 1000 | b&#95;.py | RE | It crashed. |\n| boj 1000 | a.py | unchecked | No data. |');
  expect(text).toContain('### b&#95;.py\n\n```text\nRE b_.py (boj 1000)\n  It crashed.\n```');
});

test('a benchmark stresses only a real change, and says when nothing was compared', () => {
  const common = { problem: 'sum', workload: 'process', solver: 'new', baseline: 'old', ratioLow: 0.9, ratioHigh: 2.5 };
  const comparisons = [
    { ...common, ratio: 2, change: 'slower' },
    { ...common, ratio: 1, change: 'same', noisy: true },
  ];
  const empty = { comparisons: [], errors: [], warnings: [], rejected: [] };
  const text = textOf({ benches: [{ ...empty, comparisons, against: 'main' }, empty] });
  expect(text).toMatch(/^## Benchmarks against main\n/);
  expect(text).toContain('| sum | process | new | old | 2.00 | 0.900 to 2.50 | **slower** |');
  expect(text).toContain('| too noisy to tell |\n\n## Benchmarks\n\nNothing was compared.\n');
});

test('a verdict against a sole reference has a table of its own', () => {
  const wrong = (file, soleReference) => ({
    file,
    outcome: 'differs',
    notes: [],
    counterexample: { verdict: 'WA', message: 'No.', soleReference },
  });
  const text = textOf({ checks: [{ solutions: [wrong('a.py', 'r'), wrong('b.py')], left: 0 }] });
  expect(text).toMatch(/\| b\.py \| WA \| No\. \|\n\n### Against a sole reference.*\n\n.*\n.*\n.* a\.py \| WA /);
});

test('a search keeps its warnings', () => {
  const counts = { runs: 30, distinctRuns: 30, storedRuns: 0, largestInputBytes: 1, seed: 1, searchMs: 1 };
  const stress = { ...counts, solver: 'a', outcome: 'agrees', counterexample: null, notes: ['It was inferred.'] };
  expect(textOf({ stresses: [stress] })).toContain('\nwarning: It was inferred.\n');
});
