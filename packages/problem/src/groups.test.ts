import { expect, test } from 'vitest';
import { groupsOf, inGroups } from './groups.ts';

const cases = ['small-1', 'small-2', 'big'].map((name) => ({ name }));
const group = (name, patterns, needs) => ({ name, points: 1, cases: patterns, needs });

test('a case may be in several groups', () => {
  const settings = { groups: [group('small', ['small-?']), group('all', ['*', 'big'], ['small'])] };
  expect(groupsOf(settings, inGroups(cases, settings, 'problem.json'))).toEqual([
    { name: 'small', points: 1, cases: ['small-1', 'small-2'], needs: [] },
    { name: 'all', points: 1, cases: ['small-1', 'small-2', 'big'], needs: ['small'] },
  ]);
});

test.each([
  [[group('a', ['*', 'huge-*'])], '"huge-*" in the group "a" matches no case'],
  [[group('a', ['small-*'])], 'the case "big" is in no group'],
  [[group('a', ['*']), group('a', ['*'])], 'two groups are named "a"'],
  [[group('all', ['*'], ['al'])], 'needs "al", which is no group'],
  [[group('a', ['*'], ['a'])], 'ring, through "a".'],
  [[group('a', ['*'], ['b', 'c']), group('b', ['*'], ['a']), group('c', ['*'])], 'ring, through "b" and "a".'],
])('%j is refused', (groups, message) => {
  expect(() => inGroups(cases, { groups }, 'problem.json')).toThrow(message);
});
