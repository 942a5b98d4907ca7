import { isSafeId } from '@reef/problem/names';
import { workspace, write } from '@reef/test-support';
import { expect, test } from 'vitest';
import { ProblemIds } from './problem-ids.ts';

const filesOf = (problems) =>
  Object.fromEntries(Object.entries(problems).map(([id, settings]) => [`problems/${id}/problem.json`, settings]));
const idAmong = (problems, problem) => new ProblemIds(workspace(filesOf(problems))).idOf(problem);

const BOJ = { id: '1000', folder: '/source/1000', origin: { site: 'boj', id: '1000' }, settings: { title: 'A+B' } };
const HELLO = {
  id: 'hello',
  folder: '/source/hello-package',
  origin: { site: 'open.kattis.com', id: 'problems/hello' },
  settings: { title: 'Hello', url: 'hello.pdf' },
};
const OTHER = { origin: { site: 'cses.fi', id: '1' } };

test.each([
  ['a new problem gets its own id', {}, BOJ, '1000'],
  ["a folder that is only a number is Baekjoon's problem", { 1000: { title: 'Renamed' } }, BOJ, '1000'],
  ['a problem is known by its origin under any name', { sum: { origin: BOJ.origin } }, BOJ, 'sum'],
  ['a problem is known by its link', { sum: { url: 'https://www.acmicpc.net/problem/1000' } }, BOJ, 'sum'],
  [
    'the same number on another site is another problem',
    { 1000: { origin: { site: 'swea', id: '1000' } } },
    BOJ,
    'boj-1000',
  ],
  ['an origin comes before a likeness', { hello: {}, other: { origin: HELLO.origin } }, HELLO, 'other'],
  ['an id is taken in either letter case', { Hello: OTHER }, HELLO, 'kattis-hello'],
  ['the same title does not outweigh another origin', { hello: { ...OTHER, title: 'Hello' } }, HELLO, 'kattis-hello'],
  ['an early import is known by its link and title', { old: HELLO.settings }, HELLO, 'old'],
  ['a shared link with another title is another problem', { old: { url: 'hello.pdf', title: 'Bye' } }, HELLO, 'hello'],
  [
    "an early import is known by its source's folder and title",
    { 'hello-package': { title: 'Hello' } },
    HELLO,
    'hello-package',
  ],
  ["the source's folder alone is not enough", { 'hello-package': {} }, HELLO, 'hello'],
  ['the title alone is not enough', { greeting: { title: 'Hello' } }, HELLO, 'hello'],
  ['a folder with that id and no title is the same problem', { HELLO: {} }, HELLO, 'HELLO'],
  ['a folder with that id and another title is not', { hello: { title: 'Bye' } }, HELLO, 'kattis-hello'],
])('%s', async (_, problems, problem, id) => {
  expect(await idAmong(problems, problem)).toBe(id);
});

test('where both names are taken, each origin gets a steady id of its own', async () => {
  const taken = { hello: OTHER, 'kattis-hello': OTHER };
  const another = { ...HELLO, origin: { ...HELLO.origin, id: 'contests/hello' } };
  const [first, again, second] = await Promise.all([HELLO, HELLO, another].map((one) => idAmong(taken, one)));
  expect(first).toMatch(/^hello-\w{6}$/);
  expect([again === first, second === first]).toEqual([true, false]);
});

test('the longest id is still a safe one when it is made unique', async () => {
  const id = 'a'.repeat(64);
  const given = await idAmong({ [id]: OTHER }, { ...HELLO, id, origin: { site: 'local', id } });
  expect([given === id, isSafeId(given)]).toEqual([false, true]);
});

test('a problem that was noted earlier in the same import is found again', async () => {
  const root = workspace();
  const ids = new ProblemIds(root);
  write(root, filesOf({ [await ids.idOf(HELLO)]: { origin: HELLO.origin } }));
  await ids.note('hello');
  expect(await ids.idOf(HELLO)).toBe('hello');
});
