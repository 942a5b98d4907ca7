import { folder, read, snapshot } from '@reef/test-support';
import { expect, test } from 'vitest';
import { editSettings } from './edit-settings.ts';

async function edited(text, ...edits) {
  const root = folder(text === undefined ? {} : { 'problem.json': text });
  await editSettings(root, edits);
  return read(root, 'problem.json');
}

test('no edits make no file', async () => {
  const root = folder();
  await editSettings(root, []);
  expect(snapshot(root)).toEqual({});
});

test('a new file has its version, and the objects that lead to each place', async () => {
  const text = await edited(undefined, [['expect', 'slow.py'], 'TLE'], [['expect', 'greedy'], 'WA']);
  expect(text).toBe('{\n  "version": 1,\n  "expect": {\n    "slow.py": "TLE",\n    "greedy": "WA"\n  }\n}\n');
});

test.each([
  ['LF', '\n'],
  ['CRLF', '\r\n'],
])('comments, layout and %s line ends stay when one value is changed and one is added', async (_, end) => {
  const file = (...last) =>
    ['// Mine.', '{', '  "references": ["a",   "b"], // Trusted.', '', ...last, '}', ''].join(end);
  expect(await edited(file('  "title": "Old"'), [['title'], '상어'], [['noInput'], true])).toBe(
    file('  "title": "상어",', '  "noInput": true'),
  );
});

test('a file with a byte-order mark and a trailing comma can be added to', async () => {
  const text = await edited('\ufeff{\n  "title": "Sum",\n}\n', [['noInput'], true]);
  expect(text).toBe('{\n  "title": "Sum",\n  "noInput": true,\n}\n');
});
