import { expect, test } from 'vitest';
import { SourceNames } from './loose-names.ts';

const names = new SourceNames(['a.cpp', 'a.py', 'a2.py', '1000.py', 'my try.py', 'a-brute.py']);

test.each([
  ['a1', ['a.cpp', 'a.py']],
  ['A-big', ['a.cpp', 'a.py']],
  ['tests/a/1', ['a.cpp', 'a.py']],
  ['a2-1', ['a2.py', 'a.cpp', 'a.py']],
  ['a21', ['a.cpp', 'a.py']],
  ['ab', []],
  ['1000-1', ['1000.py']],
  ['10001', []],
  ['my try 1', ['my try.py']],
  ['my-try-stress', ['my try.py']],
])('%s is named for %j', (name, sources) => {
  expect(names.namedIn(name)).toEqual(sources);
});

test.each([
  ['a1', 'a.py', undefined],
  ['a2', 'a.py', 'a2.py'],
  ['a2', 'a2.py', undefined],
  ['a1', '1000.py', 'a.cpp'],
  ['a-brute-1', 'a.py', undefined],
  ['sample', 'a.py', undefined],
])('%s is taken from %s by %s', (name, source, owner) => {
  expect(names.otherOwnerOf(name, source)).toBe(owner);
});
