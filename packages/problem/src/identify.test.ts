import { join } from 'node:path';
import { folder, under } from '@reef/test-support';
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
  ['x/y/1987.py', '# https://codeup.kr/problem.php?id=1987', 'codeup.kr/problem.php?id=1987'],
  ['x/y/1987.py', '# https://cses.fi/problemset/task/1987', 'cses.fi/problemset/task/1987'],
  ['x/boj/1987.py', '# https://leetcode.com/problems/two-sum/', 'leetcode.com/problems/two-sum'],
  ['x/y/1987.py', '# https://acm.hdu.edu.cn/showproblem.php?pid=7', 'acm.hdu.edu.cn/showproblem.php?pid=7'],
  ['x/y/1987.py', '# https://loj.ac/p/7', 'loj.ac/p/7'],
  ['x/y/1987.py', '# https://level.goorm.io/exam/7/a/quiz/1', 'level.goorm.io/exam/7/a/quiz/1'],
  ['x/y/1987.py', '# https://me.tistory.com/problem/1987', 'boj/1987'],
  ['x/y/1987.py', '# https://me.dev/posts/problem/1987', 'boj/1987'],
  ['x/y/1987.py', '# https://codeforces.com/blog/entry/7', 'boj/1987'],
  ['x/y/1987.py', '# https://testcase.ac/problems/1987', 'boj/1987'],
  ['x/y/1987.py', `# ${LINK}/`, 'boj/1987'],
  ['x/y/1987.py', `# ${LINK}/1987 https://usaco.org/index.php?page=viewproblem2&cpid=7`, 'boj/1987'],
  ['x/y/1987_2000.py', '', 'It could be for boj/1987 or boj/2000. Name one with --problem.'],
  ['x/y/a.py', `# ${LINK}/1000\n# ${LINK}/1001`, 'It could be for boj/1000 or boj/1001. Name one with --problem.'],
  ['x/y/a.py', '', 'Reef cannot tell which problem it is for. Name one with --problem.'],
])('%s', async (path, text, expected) => {
  const { origin, reason } = await identify(join(folder({ [`v/w/${path}`]: text }), 'v/w', path), folder());
  expect(origin ? originText(origin) : reason).toBe(expected);
});

test('a home folder does not name a site', async () => {
  const home = join(folder({ 'jo/y/1987.py': '' }), 'jo');

  expect((await identify(join(home, 'y/1987.py'), home)).origin).toEqual({ site: 'boj', id: '1987' });
});

test.each([
  ['x/1987.py', '', { kind: 'unmarked', name: '' }],
  ['x/1987A.py', '', { kind: 'unmarked', name: 'A' }],
  ['1987-two-sum/a.py', '', { kind: 'unmarked', name: '-two-sum' }],
  ['x/1987.py', '# https://blog.example.com/1', { kind: 'unmarked', name: '' }],
  ['x/boj_1987.py', '', undefined],
  ['백준/1987.py', '', undefined],
  ['백준/gold/1987.py', '', undefined],
  ['baekjoon-study/codeup/1987.py', '', { kind: 'unmarked', name: '' }],
  ['x/beakjoon_1987.py', '', undefined],
  ['x/1987.py', '# 백준 1987번', undefined],
  ['x/1987.py', `# ${LINK}/1987`, undefined],
  ['x/boj_1987.py', `# ${LINK}/1978`, { kind: 'path-differs', id: '1987' }],
  ['2024/a.py', `# ${LINK}/1978`, undefined],
])('%s with the comment %j is in doubt: %j', async (path, text, doubt) => {
  const root = folder({ [`u/v/w/${path}`]: text });
  expect((await identify(join(root, 'u/v/w', path), root)).doubt).toEqual(doubt);
});

const README = `# [Gold IV] Letters - 1987 \n\n[문제 링크](${LINK}/1987) \n`;

test.each([
  ['Letters', { 'b.py': '' }, README, 'boj/1987'],
  ['Gold_1987', { 'b.py': '' }, README, 'boj/1987'],
  ['2024-01-05', { 'a.c': '' }, README, 'boj/1987'],
  ['Letters', {}, '# [D2] Letters - 1987\n[문제 링크](https://swexpertacademy.com/main?id=x)', 'swea/1987'],
  ['Gold', { 'b.py': '' }, README, undefined],
  ['Letters', {}, `# Week 3\n- ${LINK}/1987\n- ${LINK}/2000`, undefined],
])('a README in the folder %s, beside %j, decides only for its own solution', async (name, others, readme, id) => {
  const root = folder(under(name, { 'a.py': '', 'README.md': readme, ...others }));
  const { origin, hubFolder } = await identify(join(root, name, 'a.py'), root);
  expect(hubFolder && originText(origin)).toBe(id);
});
