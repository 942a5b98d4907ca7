import { expect, test } from 'vitest';
import { cell, documentOf } from '../test/documents.ts';
import { junitXml } from './junit.ts';

test("each problem is a suite, and a solver's failures are counted apart from a problem's errors", () => {
  const results = [
    cell('mine', 'WA', { detail: { message: 'Line 1 differs.', input: '1 2' } }),
    cell('wrong-a', 'TLE', { wallMs: 1500 }),
    cell('mine', 'FAIL', { problem: 'max', wallMs: null }),
  ];
  const solvers = [{ problem: 'sum', solver: 'mine', file: 'sum/mine.py', expectedRejections: [] }];
  expect(junitXml(documentOf(results, { solvers }))).toBe(`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="reef" tests="3" failures="1" errors="1" time="1.530">
  <testsuite name="sum" tests="2" failures="1" errors="0" time="1.530">
    <testcase classname="sum.mine" name="small" time="0.030" file="sum/mine.py">
      <failure type="WA" message="WA: Line 1 differs.">Line 1 differs.
input:
  1 2</failure>
    </testcase>
    <testcase classname="sum.wrong-a" name="small" time="1.500"/>
  </testsuite>
  <testsuite name="max" tests="1" failures="0" errors="1" time="0.000">
    <testcase classname="max.mine" name="small" time="0.000">
      <error type="FAIL" message="FAIL: FAIL">FAIL</error>
    </testcase>
  </testsuite>
</testsuites>
`);
});

test('a wrong solver that nothing rejects fails a test case of its own', () => {
  const xml = junitXml(documentOf([cell('wrong-a', 'AC')]));
  expect(xml).toContain('<testsuites name="reef" tests="2" failures="1" errors="0"');
  expect(xml).toMatch(/name="is rejected".*\s+<failure type="not rejected"/);
});

test.each([
  ['sum', 'sum'],
  [undefined, 'reef'],
])('an error of the problem %s is a test case in the suite "%s"', (problem, suite) => {
  const xml = junitXml(documentOf([], { errors: [{ problem, message: 'It is broken.' }] }));
  expect(xml).toContain(`<testsuite name="${suite}" tests="1" failures="0" errors="1"`);
  expect(xml).toContain('>It is broken.</error>');
});

test.each([
  ['</failure>&amp;"]]>', '&lt;/failure&gt;&amp;amp;&quot;]]&gt;'],
  ['\0\u001b\ud800\uffff', '\\u{0}\\e\\u{d800}\\u{ffff}'],
  ['상어 🦈', '상어 🦈'],
])('the text %j is written as %j in names and in failures', (text, written) => {
  const xml = junitXml(documentOf([cell('mine', 'WA', { case: `${text}\n`, detail: { message: text } })]));
  expect(xml).toContain(` name="${written}&#10;" `);
  expect(xml).toContain(` message="WA: ${written}">${written}</failure>`);
});
