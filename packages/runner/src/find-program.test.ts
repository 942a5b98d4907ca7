import { chmodSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { Context } from '@reef/core/context';
import { folder } from '@reef/test-support';
import { describe, expect, test } from 'vitest';
import { findFirstProgram, findProgram } from './find-program.ts';

describe.skipIf(process.platform === 'win32')('where a program is a file that may be executed', () => {
  const programs = ['tool', 'first/tool', 'second/tool', 'second/other'];
  const root = folder({
    ...Object.fromEntries(programs.map((path) => [path, ''])),
    'text/tool': '',
    'nest/tool/a': '',
  });
  for (const path of programs) chmodSync(join(root, path), 0o755);
  const withPath = (...folders) => new Context(root, { PATH: folders.join(delimiter) });

  test.each([
    ['tool', ['first', 'second'], 'first/tool'],
    ['tool', ['second/', 'first'], 'second/tool'],
    ['tool', ['absent', 'text', 'nest', 'second'], 'second/tool'],
    ['tool', ['', 'first'], 'first/tool'],
    ['tool', ['.'], 'tool'],
    ['./tool', ['first'], 'tool'],
    ['second/tool', ['first'], 'second/tool'],
    ['other', ['first'], undefined],
    ['tool', [], undefined],
    ['text/tool', ['first'], undefined],
  ])('"%s" with the PATH %j is %s', (name, folders, found) => {
    expect(findProgram(withPath(...folders), name)).toBe(found && join(root, found));
  });

  test("the process's own PATH is never searched", () => {
    for (const context of [new Context(root, {}), withPath('first')])
      expect(findProgram(context, basename(process.execPath))).toBeUndefined();
  });

  test('a base applies to a relative path, and not to a bare name or an absolute path', () => {
    const names = ['./tool', 'tool', join(root, 'tool')];
    expect(names.map((name) => findProgram(withPath('first'), name, join(root, 'second')))).toEqual(
      ['second/tool', 'first/tool', 'tool'].map((path) => join(root, path)),
    );
  });

  test('the order of the names comes before the order of the folders', () => {
    const context = withPath('first', 'second');
    expect(findFirstProgram(context, [undefined, '', 'absent', 'other', 'tool'])).toBe(join(root, 'second/other'));
    expect(findFirstProgram(context, [undefined, '', 'absent'])).toBeUndefined();
  });
});
