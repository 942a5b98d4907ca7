import { folder, run, snapshot, testWith, write } from '@reef/test-support';
import { expect } from 'vitest';
import { reefIn } from './engine.ts';

const test = testWith('git', 'cc');
const solver = (note, answer = 1) =>
  `#include <stdio.h>\n#include <time.h>\n#include "work.h"\n/* ${note} */\nint main(void) { while (clock() < MS * (CLOCKS_PER_SEC / 1000)) {} puts("${answer}"); }`;

/** Each commit is its subject and the files that it writes. */
async function repository(commits) {
  const root = folder({ 'a1.in': '1\n', 'a1.out': '1\n' });
  const git = (...args) => run(root, 'git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args]);
  await git('init');
  for (const [subject, files] of commits) {
    write(root, files);
    await git('add', '--all');
    await git('commit', '--message', subject);
  }
  return root;
}
const comments = (from, to) =>
  Array.from({ length: to - from }, (_, at) => [`note ${from + at}`, { 'a.c': solver(from + at) }]);

test('a long range is bisected to the commit that changed a header, past commits that are broken or wrong', async () => {
  const root = await repository([
    ['empty', {}],
    ['first', { 'a.c': solver('first'), 'work.h': '#define MS 10' }],
    ['broken', { 'a.c': 'int main(' }],
    ['other file', { 'notes.txt': 'x' }],
    ...comments(0, 9),
    ['more work', { 'work.h': '#define MS 60' }],
    ...comments(9, 20),
    ['wrong', { 'a.c': solver('wrong', 2) }],
  ]);
  write(root, { 'a.c': solver('not committed') });
  const before = snapshot(root);
  const document = await (await reefIn(root)).bench({ problems: ['a.c'], history: 'HEAD', seconds: 1 });
  expect(document.changes.filter(({ ratio }) => ratio > 2)).toMatchObject([
    { subject: 'more work', change: 'slower', untimed: 0, solver: 'a', workload: 'whole process' },
  ]);
  const subjects = document.history.map(({ subject }) => subject);
  expect([subjects[0], subjects.at(-1), document.history[0].ratio]).toEqual(['first', 'note 19', 1]);
  expect(subjects.length).toBeLessThan(20);
  expect(subjects).not.toContain('other file');
  expect(document.skippedCommits.at(-1)).toMatchObject({
    subject: 'wrong',
    message: expect.stringMatching(/gets WA on/),
  });
  expect([document.ok, snapshot(root)]).toEqual([true, before]);
});

test('the commit that a range starts from is the baseline, and a bad range is an error', async () => {
  const root = await repository([
    ['first', { 'a.c': solver(''), 'work.h': '#define MS 1' }],
    ['broken', { 'a.c': '(' }],
    ...comments(0, 1),
  ]);
  const reef = await reefIn(root);
  const { history, skippedCommits } = await reef.bench({ problems: ['a.c'], history: 'HEAD~2..HEAD', seconds: 0.1 });
  expect([history, skippedCommits]).toMatchObject([
    [{ subject: 'first' }, { subject: 'note 0' }],
    [{ subject: 'broken', message: 'it does not compile' }],
  ]);
  await expect(reef.bench({ problems: ['a.c'], history: '--all' })).rejects.toThrow('names no commits');
});

test('a solver that is right but slow is timed with a higher limit, which the refusal names', async () => {
  const files = { 'problem.json': { timeLimitMs: 20 }, 'cases/1.in': '1\n', 'cases/1.out': '1\n' };
  const reef = await reefIn(folder({ ...files, 'solvers/a.c': solver(''), 'solvers/work.h': '#define MS 80' }));
  expect((await reef.bench({ problems: ['.'], seconds: 0.1 })).rejected[0].message).toContain('--time-limit');
  const timed = await reef.bench({ problems: ['.'], seconds: 0.1, timeLimitMs: 5000 });
  expect([timed.rejected, timed.measurements.length]).toEqual([[], 1]);
});
