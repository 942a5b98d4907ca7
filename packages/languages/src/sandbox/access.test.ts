import { symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { folder } from '@reef/test-support';
import { expect, test } from 'vitest';
import { Access } from './access.ts';
import { installationOf } from './toolchain-paths.ts';
import { treesWithout } from './trees.ts';

test('a tree that holds a hidden one is replaced by its other parts, and one inside it stays', () => {
  const root = folder({ 'home/key': '', 'home/tools/bin/x': '', 'opt/a': '', 'opt/b/c': '', file: '' });
  symlinkSync(join(root, 'home'), join(root, 'link'));
  const trees = treesWithout(
    ['', 'home/tools', 'opt/b', 'absent'].map((path) => join(root, path)),
    [join(root, 'home')],
  );
  expect(trees.map((tree) => relative(root, tree)).sort()).toEqual(['file', 'home/tools', 'opt']);
});

test("a toolchain is granted whole, except where it lies among the user's own files", () => {
  const roots = ['', '.cargo', '.local', 'project'];
  const home = folder(
    Object.fromEntries(['.nvm/v20', '', '.cargo', '.local'].map((root) => [join(root, 'lib/x'), ''])),
  );
  const of = (program) =>
    [...new Set(installationOf({ homeFolder: home, env: {} }, join(home, program)))].map((path) =>
      relative(home, path),
    );
  expect([of('.nvm/v20/bin/node'), of('compile.sh')]).toEqual([['.nvm/v20'], ['compile.sh']]);
  for (const root of roots)
    expect(of(join(root, 'bin/x'))).toEqual(
      ['bin', 'lib', 'lib64', 'libexec', 'include'].map((name) => join(root, name)),
    );
});

test('of a source folder only sources may be read, whatever a link is called', () => {
  const root = folder({ 'p/a.cpp': '', 'p/util.h': '', 'p/1.out': '', 'other.h': '' });
  symlinkSync(join(root, 'p/1.out'), join(root, 'p/answer.h'));
  const { mayRead } = new Access(
    { trees: [], sourceFolders: [join(root, 'p')], hidden: [] },
    [],
    join(root, 'p/a.cpp'),
  );
  const names = ['p/a.cpp', 'p/util.h', 'p/1.out', 'p/answer.h', 'other.h'];
  expect(names.filter((name) => mayRead(join(root, name)))).toEqual(['p/a.cpp', 'p/util.h']);
});
