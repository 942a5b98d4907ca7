import { Context } from '@reef/core/context';
import { languageTable } from '@reef/languages/languages';
import { folder } from '@reef/test-support';
import { expect, test } from 'vitest';
import { findSolutions } from './find-solutions.ts';

function found(files, paths = ['.']) {
  const context = new Context(folder(Object.fromEntries(files.map((path) => [path, '']))), {});
  const languages = languageTable({ awk: { extensions: ['.awk'], run: ['awk'] } }, '', {});
  return findSolutions(paths, { context, languages }).map(context.show);
}

test.each([
  'deep/er/Main.java',
  '1000.CPP',
  '1000.awk',
  '1000.swift',
  'genome.py',
  'input.py',
  '2557. Hello/Hello.txt',
])('%s is a solution', (path) => {
  expect(found([path])).toEqual([path]);
});

test.each([
  ...['gen.py', 'a-gen.py', 'generator_tree.cpp', 'generators/tree.py', 'singlegen_max.py'],
  ...['validator.cpp', 'checker.py', 'interactor.cpp', 'input.ts', 'bench.ts'],
  ...['cases.test.ts', 'types.d.ts', 'vitest.config.mjs', 'README.md', 'notes/input.txt', 'lib.h'],
  ...['.hidden/b.py', 'node_modules/b/index.js'],
])('%s is passed over in a folder', (path) => {
  expect(found(['a.py', path])).toEqual(['a.py']);
});

test('a file that is named outright is taken, whatever it is called', () => {
  expect(found(['gen.py', 'notes.md'], ['gen.py', 'notes.md'])).toEqual(['gen.py', 'notes.md']);
});

test('files come in the order of the paths, in natural order within a folder, and each once', () => {
  expect(found(['a/10.py', 'a/9.py', 'z.py'], ['z.py', 'a', './a/9.py', '.'])).toEqual(['z.py', 'a/9.py', 'a/10.py']);
});

test.each([
  [['a.py', 'absent'], 'Cannot check absent: no such file or folder.'],
  [[''], 'Cannot check : no such file or folder.'],
  [['docs'], 'There are no source files in docs.'],
])('the paths %j are refused', (paths, message) => {
  expect(() => found(['a.py', 'docs/a.md'], paths)).toThrow(message);
});

test('a solution whose name only begins like a helper is found', () => {
  expect(found(['a.py', 'checkerboard.py'])).toEqual(['a.py', 'checkerboard.py']);
});
