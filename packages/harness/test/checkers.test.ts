import { testExitCode } from '@reef/results/exit-codes';
import { ONE_CASE, testWith, under } from '@reef/test-support';
import { describe, expect, test } from 'vitest';
import { judge } from './engine.ts';

const READ =
  'const fs = require("fs"), text = (file) => fs.readFileSync(file, "utf8").trim(), [, , a, b, c] = process.argv;';
const twoSolvers = { ...ONE_CASE, 'solvers/odd.js': 'console.log(7)', 'solvers/even.js': 'console.log(8)' };

describe('checkers', () => {
  test.each([
    [
      'a function',
      undefined,
      'checker.ts',
      "import type { Checker } from '@reef/harness'; export const check: Checker = ({ input, expected, actual }) => (input === '1 2\\n' && +actual % 2 === +expected % 2) || 'not odd';",
    ],
    [
      'testlib',
      'testlib',
      'checker.js',
      `${READ} if (text(a) !== "1 2" || text(c) !== "3") process.exit(3); if (text(b) % 2 === 0) { console.error("not odd"); process.exit(1); }`,
    ],
    [
      'Kattis',
      'kattis',
      'checker.js',
      `${READ} if (text(a) !== "1 2" || text(b) !== "3") process.exit(1); fs.writeFileSync(c + "judgemessage.txt", "not odd"); process.exit(text(0) % 2 ? 42 : 43);`,
    ],
  ])('%s decides, and gives its reason', async (_name, protocol, file, source) => {
    const { verdicts, cells } = await judge({
      ...twoSolvers,
      [file]: source,
      'problem.json': { checker: { protocol } },
    });
    expect([verdicts, cells.even.detail.message]).toEqual([{ odd: 'AC', even: 'WA' }, `${file} says: not odd`]);
  });

  test.each([
    ['throws', undefined, 'export const check = () => { throw new Error("x"); };'],
    ['returns nothing', undefined, 'export const check = () => {};'],
    ['exports the wrong name', undefined, 'export const checker = () => true;'],
    ['exits 0 instead of answering', undefined, 'export const check = () => process.exit(0);'],
    ['does not compile', undefined, 'let let'],
    ['exits 0 under Kattis', 'kattis', ''],
    ['exits 3 under testlib', 'testlib', 'process.exit(3)'],
    ["crashes with testlib's code for a wrong answer", 'testlib', 'null.x'],
    ['is killed', 'testlib', 'process.kill(process.pid, "SIGKILL")'],
  ])('one that %s is FAIL', async (_name, protocol, source) => {
    const document = await judge(
      { ...twoSolvers, 'checker.js': source, 'problem.json': { checker: { protocol } } },
      { solvers: ['odd'] },
    );
    expect([document.verdicts.odd, testExitCode(document)]).toEqual(['FAIL', 2]);
  });

  testWith('python3')("a Python checker's traceback is FAIL", async () => {
    expect((await judge({ ...twoSolvers, 'checker.py': '1 / 0' })).verdicts.odd).toBe('FAIL');
  });
});

describe.each([
  ['testlib', [0, 1], testWith('cc'), {}],
  ['kattis', [42, 43], test, { REEF_RUNNER: 'execa' }],
])('an interactor of the %s protocol', (protocol, [accept, reject], it, env) => {
  const onLine = (body) =>
    `require("readline").createInterface({ input: process.stdin }).on("line", (line) => { ${body} })`;
  const interactor = `${READ} console.log(text(a)); ${onLine(`if (line === "more") return console.log("again"); process.exit(line === "42" ? ${accept} : ${reject});`)}.on("close", () => process.exit(${reject}));`;
  const problem = {
    'cases/1.in': '21\n',
    'problem.json': { timeLimitMs: 1000, outputLimitMb: 8, interactor: { protocol } },
  };

  it('gives each solver its verdict, with a transcript and no deadlock', async () => {
    const solvers = under('solvers', {
      'right.js': onLine('if (line === "21") return console.log("more"); console.log(42); process.exit(0);'),
      'wrong.js': onLine('console.log(5); setTimeout(() => {}, 20000);'),
      'crash.js': onLine('throw new Error("x");'),
      'silent.js': onLine(''),
      'late-crash.js': onLine('console.log(42); setTimeout(() => process.exit(9), 100);'),
      'never-reads.js': 'process.stdout.write("more\\n".repeat(20000) + "42\\n");',
    });
    const { verdicts, cells } = await judge({ ...problem, ...solvers, 'interactor.js': interactor }, { env });
    expect(verdicts).toEqual({
      right: 'AC',
      wrong: 'WA',
      crash: 'RE',
      silent: 'TLE',
      'late-crash': 'RE',
      'never-reads': 'AC',
    });
    expect(cells.wrong.detail.transcript).toBe('judge  > 21\nsolver > 5');
  });

  it('that crashes is FAIL, whatever the solver then does', async () => {
    const { verdicts } = await judge(
      { ...problem, 'interactor.js': 'null.x', 'solvers/a.js': `${onLine('')}.on("close", () => null.x)` },
      { env },
    );
    expect(verdicts.a).toBe('FAIL');
  });
});
