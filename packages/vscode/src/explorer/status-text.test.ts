import { expect, test } from 'vitest';
import { statusText } from './status-text.ts';

const judged = (ok) => ({ label: 'a.py', ok, summary: ok ? 'AC 1/1' : 'WA 0/1' });

test.each([
  [[], '$(warning) There is no solver to judge'],
  [[true], '$(pass) a.py: AC 1/1'],
  [[false], '$(error) a.py: WA 0/1'],
  [[true, true], '$(pass) 2 of 2 solvers as expected'],
  [[true, false], '$(error) 1 of 2 solvers as expected'],
])('the status after %j', (results, text) => {
  expect(statusText(results.map(judged))).toBe(text);
});
