import { join } from 'node:path';
import { folder } from '@reef/test-support';
import { expect, test } from 'vitest';
import { identify } from './identify.ts';
import { originText } from './origin.ts';

const LINK = 'https://www.acmicpc.net/problem';

test.each([
  ['x/y/1987.py', '', 'boj/1987'],
  ['x/y/boj_1987.cpp', '// https://blog.example.com/1234\n', 'boj/1987'],
  ['x/1987/Main.java', '', 'boj/1987'],
  ['x/2024-01-05/1987.py', '', 'boj/1987'],
  ['x/swea/2115.py', '', 'swea/2115'],
  ['PG/y/42576.py', '', 'programmers/42576'],
  ['x/pg42576/Solution.java', '', 'programmers/42576'],
  ['a7cf2e/y/1987.py', '', 'boj/1987'],
  ['x/y/1000.cpp', `#include <cstdio>\n/* ${LINK}/2000 */\n// ${LINK}/3000`, 'boj/2000'],
  ['x/y/a.py', '# https://codeforces.com/contest/4/problem/A', 'codeforces/4A'],
  ['SWEA/D2/2115.\u2005x/x.py', '', 'swea/2115'],
  ['x/y/1987_2000.py', '', 'It could be for boj/1987 or boj/2000. Name one with --problem.'],
  ['x/y/a.py', `# ${LINK}/1000\n# ${LINK}/1001`, 'It could be for boj/1000 or boj/1001. Name one with --problem.'],
  ['x/y/a.py', '', 'Nothing says which problem it is for. Name one with --problem.'],
])('%s', async (path, text, expected) => {
  const { origin, reason } = await identify(join(folder({ [`v/w/${path}`]: text }), 'v/w', path), folder());
  expect(origin ? originText(origin) : reason).toBe(expected);
});

test('a home folder does not name a site', async () => {
  const home = join(folder({ 'jo/y/1987.py': '' }), 'jo');

  expect((await identify(join(home, 'y/1987.py'), home)).origin).toEqual({ site: 'boj', id: '1987' });
});
