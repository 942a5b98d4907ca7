import { chmodSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { folder, ONE_CASE, PATIENT, read, SUM, testWith, toolPath, under, workspace, write } from '@reef/test-support';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { judge, reef, reefJson } from './command.ts';

const verdictsOf = async (root, args = [], options = {}) =>
  (await reefJson(root, ['test', ...args], options)).results.map(({ verdict }) => verdict);

for (const [extension, tool, source] of [
  ['c', 'cc', '#include <stdio.h>\n// 똠\nint main() { puts("똠방"); }'],
  ['cpp', 'g++', '#include <cstdio>\n// 똠\nint main() { std::puts("똠방"); }'],
  ['py', 'python3', '# -*- coding: cp949 -*-\nprint("똠방")'],
  [
    'java',
    'javac',
    'package boj;\n// class Decoy {\nclass Helper {}\npublic class Main { public static void main(String[] a) { System.out.println("똠방"); } }',
  ],
  ['rs', 'rustc', 'fn main() { println!("똠방"); }'],
  ['ts', 'node', 'export const solve = (): string => "똠방\\n";'],
]) {
  testWith(tool)(
    `.${extension} works in CP949 and under any name, and a syntax error is CE in every cell`,
    async () => {
      const cases = { 'cases/1.in': '', 'cases/1.out': '똠방\n', 'cases/2.in': '', 'cases/2.out': '똠방\n' };
      const root = folder(
        under(`문제 "1" $x`, {
          ...cases,
          [`solvers/-풀이 'a' #1;.${extension}`]: iconv.encode(source, 'cp949'),
          [`solvers/bad.${extension}`]: 'not ( a program',
        }),
      );
      expect(await verdictsOf(root, [`문제 "1" $x`])).toEqual(['AC', 'AC', 'CE', 'CE']);
    },
  );
}

test('JavaScript runs as it was written, whatever package.json says', async () => {
  const solvers = under('solvers', {
    'sloppy.js': 'n = 010; with (Math) console.log(max(n - 5, 0));',
    'main-guard.js':
      'function solve(a, b) { return a + b; } module.exports = { solve }; if (require.main === module) console.log(solve(1, 2));',
    'readline.js': 'require("readline").createInterface({ input: process.stdin }).on("line", () => console.log(3));',
    'module.js': 'import { readFileSync } from "fs"; console.log(readFileSync(0, "utf8").trim().length);',
    'top-await.mjs': 'const three = await Promise.resolve("3\\n"); export const solve = async () => three;',
    'meta.ts':
      'import { fileURLToPath } from "node:url"; if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(3);',
    'strict.ts':
      'export function solve() { return (function (this: unknown) { return this === undefined; })() ? "3" : "sloppy"; }',
    'exports.cjs': SUM,
  });
  for (const type of ['module', 'commonjs']) {
    const { verdicts } = await judge({ ...ONE_CASE, ...solvers, 'package.json': { type } });
    expect(Object.values(verdicts), JSON.stringify(verdicts)).toEqual(Array(8).fill('AC'));
  }
});

test('building a script changes no verdict that Node would give it', async () => {
  const { verdicts } = await judge({
    ...ONE_CASE,
    'src/three.js': 'exports.three = 3;',
    'solvers/used-too-soon.js': 'function main() { best = 3; console.log(best); } main(); let best;',
    'solvers/typed-too-soon.ts':
      'const early = (() => (best = 3))(); let best: number; export const solve = () => "3";',
    'solvers/assigns-constant.js': 'const n = 1; n = 3; console.log(3);',
    'solvers/never-assigns.js': 'const n = 3; if (n > 5) n = 5; console.log(n);',
    'solvers/own-globals.js': 'function process() { return "3"; } class Buffer {} exports.solve = () => process();',
    'solvers/own-require.mjs':
      'import { createRequire } from "module"; const require = createRequire(import.meta.url); require("fs").writeSync(1, "3");',
    'solvers/computed-path.js': 'const name = "three"; console.log(require("../src/" + name + ".js").three);',
  });
  expect(verdicts).toEqual({
    'used-too-soon': 'RE',
    'typed-too-soon': 'RE',
    'assigns-constant': 'RE',
    'never-assigns': 'AC',
    'own-globals': 'AC',
    'own-require': 'AC',
    'computed-path': 'AC',
  });
});

test('a stack trace names the source line, and solve must return text', async () => {
  const { cells } = await judge({
    ...ONE_CASE,
    'solvers/a.ts': 'type T = 1;\n\nexport function solve(): string {\n  throw new Error("no");\n}',
    'solvers/b.js': 'exports.solve = () => 3;',
  });
  expect(cells.a.detail.stderr).toContain('solvers/a.ts:4');
  expect(cells.b).toMatchObject({
    verdict: 'RE',
    detail: { stderr: expect.stringContaining('solve must return a string') },
  });
});

testWith('python3')('a Python solver can import a neighbour, which cannot hide the standard library', async () => {
  const { verdicts } = await judge(
    {
      ...ONE_CASE,
      'solvers/heapq.py': 'import heapq, three\nprint(heapq.nsmallest(1, [three.VALUE])[0])',
      'solvers/three.py': 'VALUE = 3',
    },
    ['--solver', 'heapq'],
  );
  expect(verdicts).toEqual({ heapq: 'AC' });
});

testWith('g++')('C++ that needs a newer standard gets one', async () => {
  const { verdicts } = await judge({
    ...ONE_CASE,
    'solvers/a.cpp':
      '#include <cstdio>\nconsteval int three() { return 3; }\nint main() { std::printf("%d", three()); }',
  });
  expect(verdicts).toEqual({ a: 'AC' });
});

testWith('cc')('a build is reused until its source, an included file, the flags or the compiler change', async () => {
  const compiler = (version) =>
    `#!/bin/sh\n[ "$1" = --version ] && echo ${version} && exit\necho >> "$(dirname "$0")/log"\nexec ${toolPath('cc')} "$@"\n`;
  const config = (flags) => ({ 'reef.config.json': { languages: { c: { tool: './tools/cc', flags } } } });
  const source = '#include <stdio.h>\n#include "the value.h"\nint main() { printf("%d\\n", VALUE + EXTRA); }';
  const root = workspace({
    ...config(['-DEXTRA=0']),
    'tools/cc': compiler(1),
    ...under('problems/a', { ...ONE_CASE, 'solvers/a.c': source, 'solvers/the value.h': '#define VALUE 3' }),
  });
  chmodSync(join(root, 'tools/cc'), 0o755);
  const after = async (files) => [...(await verdictsOf(write(root, files))), read(root, 'tools/log').length];
  expect(await after({})).toEqual(['AC', 1]);
  expect(await after({ 'problems/a/solvers/a.c': source })).toEqual(['AC', 1]);
  expect(await after({ 'problems/a/solvers/the value.h': '#define VALUE 4' })).toEqual(['WA', 2]);
  expect(await after(config(['-DEXTRA=-1']))).toEqual(['AC', 3]);
  expect(await after({ 'tools/cc': compiler(2) })).toEqual(['AC', 4]);
  expect(await after({ 'problems/a/solvers/a.c': source.replace('+', '-') })).toEqual(['WA', 5]);
});

testWith('g++')('the cache survives a kill, and two runs at once', async () => {
  const root = folder({ ...ONE_CASE, 'solvers/a.cpp': '#include <iostream>\nint main() { std::cout << 3; }' });
  const cache = folder();
  const options = { env: { REEF_CACHE_DIR: cache, TMPDIR: folder() } };
  const killed = reef(root, ['test'], options);
  await expect
    .poll(() => existsSync(join(cache, 'builds')) && readdirSync(join(cache, 'builds')).length, PATIENT)
    .toBeTruthy();
  killed.kill('SIGKILL');
  expect(await Promise.all([verdictsOf(root, [], options), verdictsOf(root, [], options)])).toEqual([['AC'], ['AC']]);
});

test('a missing compiler is named, is no CE, and hides no other result', async () => {
  const { cells, exitCode } = await judge({ ...ONE_CASE, 'solvers/a.cpp': '', 'solvers/b.js': SUM }, [], {
    env: { CXX: 'no-such-g++' },
  });
  expect([exitCode, cells.a.verdict, cells.b.verdict]).toEqual([2, 'FAIL', 'AC']);
  expect(cells.a.detail.message).toContain('no-such-g++ was not found');
});

testWith('cc')("flags that no source could pass are not the solver's fault", async () => {
  const root = workspace({
    'reef.config.json': { languages: { c: { flags: ['--no-such-flag'] } } },
    ...under('problems/a', { ...ONE_CASE, 'solvers/a.c': 'int main() {}' }),
  });
  expect(await verdictsOf(root)).toEqual(['FAIL']);
});

testWith('sh', 'tr')('the config can add a language, and --command runs anything', async () => {
  const languages = { shell: { extensions: ['.sh'], run: ['sh', '{source}'] } };
  const root = workspace({
    'reef.config.json': { languages },
    ...under('problems/a', { ...ONE_CASE, 'solvers/a.sh': 'read a b; echo $((a + b))' }),
    'my sum.sh': 'echo 3',
  });
  expect(await verdictsOf(root)).toEqual(['AC']);
  expect((await reefJson(root, ['doctor'])).languages[0]).toMatchObject({ name: 'shell', found: true });
  expect(await verdictsOf(root, ['--command', "sh 'my sum.sh'"])).toEqual(['AC']);
  expect(await verdictsOf(root, ['--command', 'sh "my sum.sh" | tr 3 4'])).toEqual(['WA']);
  expect(await verdictsOf(root, ['--command', 'no-such-program'])).toEqual(['FAIL']);
});
