import { expect, test } from 'vitest';
import { costText, failureOf } from './failure.ts';

const excerpt = (text) => ({ line: 900, mark: 900, lines: [text] });
const cell = {
  verdict: 'WA',
  detail: { message: 'line 900 differs', input: '5 ...', expected: excerpt('1'), actual: excerpt('2'), stderr: 'n=5' },
};

test('whole texts are shown as they are, an empty output too', () => {
  expect(failureOf(cell, { input: '5\t6\n', expected: '1\n', actual: '' })).toEqual({
    verdict: 'WA',
    message: 'WA: line 900 differs\n\nStandard error:\nn=5',
    input: '5\t6\n',
    diff: { expected: '1\n', actual: '' },
  });
});

test('if one side is too long, both show the lines around the difference, with links to the whole', () => {
  const { input, diff } = failureOf(cell, {
    expected: '1\n',
    files: { input: '/a b.in', expected: '/a.out', actual: '/kept.out' },
  });
  expect(input).toMatch(/^5 \.\.\.\s+The whole text: file:.*a%20b\.in\n$/);
  expect([diff.expected, diff.actual]).toEqual([
    expect.stringMatching(/900.*\n1\n.*a\.out/s),
    expect.stringMatching(/900.*\n2\n.*kept\.out/s),
  ]);
});

test('what was not measured is left out', () => {
  expect(costText({ verdict: 'CE', cpuMs: null, wallMs: null, peakRssBytes: null })).toBe('CE');
});

test('a run over a limit has no diff, and a compile error leads with the error itself', () => {
  expect(failureOf({ ...cell, verdict: 'TLE' }, { expected: '1', actual: '' }).diff).toBeUndefined();
  const detail = { message: 'In function main:', places: [{ file: 'a.c', line: 3, message: 'x is not declared' }] };
  expect(failureOf({ verdict: 'CE', detail }).message).toBe('CE: line 3: x is not declared\n\nIn function main:');
});
