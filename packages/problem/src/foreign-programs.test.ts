import { join, relative } from 'node:path';
import { folder } from '@reef/test-support';
import { expect, test } from 'vitest';
import { foreignRootOf } from './foreign-programs.ts';

test.each([
  ['pack/submissions/accepted/name', 'pack'],
  ['pack', 'pack'],
  ['site/testcase/boj/1', 'site/testcase'],
  ['listed/problems/1', 'listed'],
  ['mine/problems/exported', undefined],
  ['notes', undefined],
])('%s lies in %s', (place, expected) => {
  const names = [
    'pack/problem.yaml',
    'pack/problem.json',
    'site/testcase/boj/1/metadata.yaml',
    'mine/problems/exported/problem.yaml',
    'notes/metadata.yaml',
  ];
  const top = folder(Object.fromEntries(names.map((name) => [name, ''])));
  const root = foreignRootOf(join(top, place), { root: join(top, 'mine'), collections: [join(top, 'listed')] });
  expect(root && relative(top, root)).toBe(expected);
});
