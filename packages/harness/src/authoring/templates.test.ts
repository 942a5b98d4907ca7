import { languageTable } from '@reef/languages/languages';
import { folder } from '@reef/test-support';
import { expect, test } from 'vitest';
import { problemTemplate, starterSolver } from './templates.ts';

const languages = languageTable({ awk: { extensions: ['.awk'], run: ['awk'] } }, '', {});
const starter = (language, files, blanks) =>
  starterSolver({ root: folder(files), languages }, language, { id: 'sum', ...blanks });
const filled = (content, blanks) => problemTemplate(folder({ 'templates/problem/a': content }), blanks).get('a');

test.each([
  ['cpp', '.cpp', 'std::cin'],
  ['C++', '.cpp', 'std::cin'],
  ['Python', '.py', 'print('],
  ['py', '.py', 'print('],
  ['pypy', '.pypy', 'print('],
  ['ts', '.ts', 'export function solve'],
])('"%s" gets a %s file that adds two numbers', (language, extension, sign) => {
  expect(starter(language)).toEqual({ extension, content: expect.stringContaining(sign), addsNumbers: true });
});

test("a workspace's template comes before Reef's own, and keeps its extension", () => {
  const own = starter('cpp', { 'templates/solver.cc': '// {{id}}' });
  expect(own).toEqual({ extension: '.cc', content: '// sum', addsNumbers: false });
});

test('a problem with a function gets the template for one, under its name', () => {
  const { content } = starter('python', { 'templates/solver.py': 'input()' }, { function: 'twoSum' });
  expect(content).toMatch(/^def twoSum\(a, b\):/);
});

test.each([
  ['pyton', {}, 'There is no language "pyton". Did you mean "python"?'],
  ['awk', {}, 'Reef has no template for awk. Put one in templates/solver.awk.'],
  ['rust', { function: 'solution' }, 'Reef has no template for rust. Put one in templates/function.rs.'],
])('"%s" with %j is refused', (language, blanks, message) => {
  expect(() => starter(language, {}, blanks)).toThrow(message);
});

test("a problem's template has every file at any depth, apart from clutter", () => {
  const root = folder({ 'templates/problem/src/a.h': '{{id}}', 'templates/problem/a.swp': '', 'templates/b.py': '' });
  expect([...problemTemplate(root, { id: 'sum' })]).toEqual([['src/a.h', 'sum']]);
  expect(problemTemplate(folder(), { id: 'sum' }).size).toBe(0);
});

test('a blank with no value is emptied, and other braces stay', () => {
  expect(filled('{{id}} {{id}} [{{title}}] {{1}} {{name}}', { id: 'sum' })).toBe('sum sum [] {{1}} {{name}}');
});

test.each([
  ['title', '상어 중학교: A+B, 2!', '상어 중학교: A+B, 2!'],
  ['title', 'a */ b', 'a b'],
  ['title', 'a\r\nb\u2028c', 'a b c'],
  ['title', `"""a'\`$& b\\`, 'a b'],
  ['title', 'a --> b??/', 'a - b?'],
  ['title', '{{url}}', 'url'],
  ['url', 'https://example.com/a_b?c=1&d=%20', 'https://example.com/a_b?c=1&d=%20'],
  ['url', 'https://example.com/*/"\\\n', 'https://example.com/ /'],
])('the %s %j is filled in as %j, which ends no comment or string', (name, value, text) => {
  expect(filled(`{{${name}}}`, { id: 'sum', [name]: value })).toBe(text);
});

test('a file that is not UTF-8 is copied byte for byte', () => {
  const bytes = Buffer.from('\xbb\xf3 {{id}}', 'latin1');
  expect(filled(bytes, { id: 'sum' })).toEqual(bytes);
});
