import { expect, test } from 'vitest';
import { expandMarkers } from './expand.ts';

test.each([
  ['python', 's = """\n# reef frame: "a", b\n"""'],
  ['java', '/*\n// reef frame: "a", b\n*/'],
  ['cpp', 'auto s = R"(\n// reef frame: "a", b\n)";'],
])('a marker inside a string or comment of %s stays text', (kind, text) => {
  expect(expandMarkers(text, kind, 'a')).toBe(text);
});

test('a marker becomes one line, whatever its label holds', () => {
  const lines = expandMarkers('{\r\n// reef frame: "a\\n {f(1, 2)}", b[1..n][0..<m], k = g(1, 2)\r\n}', 'cpp', 'a');
  expect(lines.split('\r\n')).toEqual([
    '{',
    expect.stringContaining('reef_board((b), (1), ((n) + 1), (0), (m));'),
    '}',
  ]);
  expect(lines).toContain(String.raw`reef_text("a\\n "); reef_value((f(1, 2)));`);
});

test.each([
  ['f(); // reef frame: "a", b', 'a line of its own'],
  ['if (x)\n// reef frame: "a", b\nf();', 'Put braces'],
  ['{\n// reef frame: b', 'a label in quotes'],
  ['{\n// reef frame: "a", b[1', 'not balanced'],
  ['{\n// reef frame: "a", b[1..n]', 'one range of rows and one of columns'],
  ['{\n// reef frame: "a {}", b', 'empty board or value'],
  ['{\n// reef frame: "a", b', 'in C, a board needs its rows and columns'],
])('%j is refused', (text, cause) => {
  expect(() => expandMarkers(text, 'c', 'a.c')).toThrow(cause);
});
