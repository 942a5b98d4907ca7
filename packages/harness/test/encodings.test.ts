// Sources and generated inputs keep their bytes.
import { readFileSync } from 'node:fs';
import { folder, testWith } from '@reef/test-support';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { judge, reefIn } from './engine.ts';

const cp949 = (text) => iconv.encode(text, 'cp949');
const latin1 = (text) => Buffer.from(text, 'latin1');
const printing = (text) => `#include <stdio.h>\nint main(void) { puts("${text}"); } // 출력\n`;
const caseOf = (answer, input = '\n') => ({ '1.in': input, '1.out': answer });

testWith('gcc')('a C source gets the bytes that its compiler would give it', async () => {
  const source =
    '#include <stdio.h>\nint main(void) { printf("%d \\xe9 %d\\n", (int)sizeof "가", getchar() == 0xb0); }';
  const { verdicts } = await judge({ 'a.c': cp949(source), ...caseOf(latin1('3 \xe9 1\n'), cp949('가\n')) });
  expect(verdicts).toEqual({ a: 'AC' });
});

testWith('gcc')('a C source or header that the compiler refuses is converted', async () => {
  const { verdicts } = await judge({
    'wide.c': iconv.encode(printing('가'), 'utf-16le', { addBOM: true }),
    'named.c': cp949(`int 합계;\n${printing('가')}`),
    'header.c': '#include "all.h"\n',
    'all.h': iconv.encode(printing('가'), 'utf-16be', { addBOM: true }),
    ...caseOf('가\n'),
  });
  expect(verdicts).toEqual({ wide: 'AC', named: 'AC', header: 'AC' });
});

// The second word's CP949 bytes are valid UTF-8 too.
test.each(['★ 가', '치킨'])('%s matches itself in CP949, on either side, and nothing else does', async (word) => {
  const writing = (bytes) => `process.stdout.write(Buffer.from([${[...bytes]}]))`;
  const solvers = {
    'same.js': writing(cp949(word)),
    'other.js': writing(cp949(`${word}나`)),
    'wide.js': writing(Buffer.from(`\ufeff${word}`, 'utf16le')),
  };
  expect((await judge({ ...solvers, ...caseOf(word) })).verdicts).toEqual({ same: 'AC', other: 'WA', wide: 'WA' });
  const against = await judge({ 'a.js': `console.log("${word} 나")`, ...caseOf(cp949(`${word} 나`)) });
  expect(against.verdicts).toEqual({ a: 'AC' });
});

testWith('python3')("Python decides what a source's coding comment means", async () => {
  const { verdicts } = await judge({
    'unknown.py': '# Huffman coding: greedy\nprint(233)',
    'latin.py': latin1('# coding: latin-1\nprint(ord("\xe9"))'),
    'undeclared.py': cp949('print(232 + len("가"))'),
    'misdeclared.py': cp949('# coding: utf-8\nprint(232 + len("가"))'),
    'wide.py': Buffer.from('\ufeff# coding: cp949\nprint(232 + len("가"))', 'utf16le'),
    ...caseOf('233\n'),
  });
  expect(verdicts).toEqual({ unknown: 'CE', latin: 'AC', undeclared: 'AC', misdeclared: 'AC', wide: 'AC' });
});

test("a generator's bytes reach the programs and the saved case", async () => {
  const reading = 'const bytes = require("fs").readFileSync(0);';
  const root = folder({
    'gen.js': 'process.stdout.write(Buffer.from([0xb0, 0xa1 + (process.argv[2] % 60), 10]))',
    'validator.js': `${reading} process.exit(Number(bytes.length !== 3 || bytes[0] !== 0xb0))`,
    'brute.js': `${reading} console.log(bytes[0])`,
    'right.js': 'console.log(176)',
    'wrong.js': 'console.log(0)',
  });
  const reef = await reefIn(root);
  expect(await reef.stress({ problem: 'right.js', runs: 20, seed: 1 })).toMatchObject({ outcome: 'agrees' });
  const { kept } = await reef.stress({ problem: 'wrong.js', runs: 20, seed: 1 });
  expect([...readFileSync(kept.file)]).toEqual([0xb0, expect.any(Number), 10]);
});

testWith('gcc')('a CP949 source that needs to match UTF-8 text is judged as it would be once pasted', async () => {
  const greeting = (ending) =>
    cp949(`#include <stdio.h>\nint main(void) { char s[9]; scanf("%8s", s); printf("%s${ending}", s); }`);
  const files = { 'reference.c': greeting('님'), 'other.c': greeting('씨'), 'name.dat': '영희\n' };
  const { verdicts, cells, root } = await judge({ ...files, ...caseOf('철수님\n', '철수\n') });
  expect([verdicts, cells.other.detail.actual.lines]).toEqual([{ reference: 'AC', other: 'WA' }, ['철수씨']]);
  const { results } = await (await reefIn(root)).test({ problems: ['other.c'], inputs: ['name.dat'] });
  expect(results[0].detail.expected.lines).toEqual(['영희님']);
});

test("a function's arguments may be CP949, and a program that fails on such an input is told of it", async () => {
  const files = caseOf('2\n', cp949('"가나"\n'));
  const called = await judge({ ...files, 'a.js': 'const f = (word) => word.length;' }, { function: 'f' });
  const { cells } = await judge({ ...files, 'a.js': 'console.log(0)' });
  expect([called.verdicts.a, cells.a.detail.message]).toEqual(['AC', expect.stringContaining('input is not UTF-8')]);
});

test('long inputs that differ only in such bytes count as different', async () => {
  const gen = 'process.stdout.write(Buffer.alloc(99, 128 + (process.argv[2] % 99)))';
  const root = folder({ 'gen.js': gen, 'brute.js': 'console.log(1)', 'a.js': 'console.log(1)' });
  expect((await (await reefIn(root)).stress({ problem: 'a.js', runs: 20, seed: 1 })).outcome).toBe('agrees');
});
