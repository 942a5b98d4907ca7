// JavaScript and TypeScript solvers behave as they do under Node.
import { ONE_CASE, SUM, under } from '@reef/test-support';
import { expect, test } from 'vitest';
import { judge } from './engine.ts';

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

test('every extension works in capitals, in an import too', async () => {
  const extensions = ['JS', 'MJS', 'CJS', 'TS', 'MTS', 'Cts'];
  const solvers = extensions.map((extension) => [
    `solvers/${extension}.${extension}`,
    'console.log(require("../three.MTS").three)',
  ]);
  const { results } = await judge({
    ...ONE_CASE,
    ...Object.fromEntries(solvers),
    'three.MTS': 'export const three: number = 3;',
  });
  expect(results.map(({ verdict }) => verdict)).toEqual(extensions.map(() => 'AC'));
});
