import { basename, join } from 'node:path';
import { folder } from '@reef/test-support';
import { expect, test } from 'vitest';
import * as z from 'zod/mini';
import { readJson, readSettings } from './json-file.ts';

const saved = (content) => join(folder({ 'a.json': content }), 'a.json');
const refusal = (reading) => reading.then(String, (error) => error.describe(basename));
const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);

test.each([
  ['comments', '// One.\n{ /* Two. */ "a": 1 } // Three.', { a: 1 }],
  ['trailing commas', '{ "a": [1, 2,], }', { a: [1, 2] }],
  ['a string that looks like a comment', '{ "a": "x//y /* z */" }', { a: 'x//y /* z */' }],
  ['one key in several objects', '{ "a": { "a": 1 }, "b": [{ "a": 2 }] }', { a: { a: 1 }, b: [{ a: 2 }] }],
  ['a byte-order mark', '\ufeff{ "a": null }', { a: null }],
  ['UTF-16 text', Buffer.from('\ufeff{ "a": "상어" }', 'utf16le'), { a: '상어' }],
  ['100 levels', nested(100), JSON.parse(nested(100))],
])('a file with %s is read', async (_, content, value) => {
  expect(await readJson(saved(content), 1)).toEqual(value);
});

test.each([
  ['a repeated key', '{\n"a": 1,\n"a": 2\n}', 'line 3: "a" appears twice'],
  ['a repeated key in a list', '[\n{ "b": { "a": 1, "a": 1 } }]', 'line 2: "a" appears twice'],
  ['a key that is repeated as an escape', '{ "a": 1, "\\u0061": 2 }', 'line 1: "a" appears twice'],
  ['a missing comma', '{\n"a": 1\n"b": 2\n}', 'line 3: comma expected'],
  ['a mistake after CRLF', '{\r\n"a": 1\r\n"b": 2\r\n}', 'line 3: comma expected'],
  ['a mistake after CR', '{\r"a": 1\r"b": 2\r}', 'line 3: comma expected'],
  ['a mistake after a long comment', '/* 한\n글\n*/\n{ "a" 1 }', 'line 4: colon expected'],
  ['a second value', '{}\n{}', 'line 2: end of file expected'],
  ['nothing in it', '', 'line 1: value expected'],
  ['101 levels', nested(101), 'line 1: it is nested too deeply'],
  ['more levels than the stack holds', nested(100_000), 'line 1: it is nested too deeply'],
])('a file with %s is refused', async (_, content, cause) => {
  expect(await refusal(readJson(saved(content), 1))).toBe(`a.json is not valid JSON: ${cause}.`);
});

test('"__proto__" is a key like any other', async () => {
  const value = await readJson(saved('{ "__proto__": { "title": "inherited" } }'), 1);
  expect(Object.entries(value)).toEqual([['__proto__', { title: 'inherited' }]]);
  expect([value.title, {}.title]).toEqual([undefined, undefined]);
});

const schema = z.partial(
  z.strictObject({ version: z.literal(1), title: z.string(), limits: z.strictObject({ time: z.number() }) }),
);

test('settings need no version', async () => {
  expect(await readSettings(saved({ title: 'Sum' }), schema)).toEqual({ title: 'Sum' });
});

test.each([
  ['{ "version": 2, "newField": 1 }', 'a.json has version 2, but this Reef reads up to 1. Update Reef.'],
  ['{ "titel": "Sum" }', 'a.json: unknown field "titel". Did you mean "title"?'],
  ['{ "limits": { "time": 1, "titel": 1 } }', 'a.json: "limits": unknown field "titel".'],
  ['{ "limits": { "time": "1" } }', 'a.json: "limits.time": expected number, received string (found "1").'],
  ['null', 'a.json: expected object, received null (found null).'],
])('the settings %s are refused', async (content, message) => {
  expect(await refusal(readSettings(saved(content), schema))).toBe(message);
});
