import { chmodSync, existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import {
  CHECKOUT,
  commitAll,
  folder,
  ONE_CASE,
  ONLINE,
  read,
  run,
  SUM,
  testWith,
  under,
  write,
} from '@reef/test-support';
import { beforeAll, expect, test } from 'vitest';
import { reef } from './command.ts';

// These share one installed workspace, and each leaves it as it found it.
let root;

async function matrix(args = [], env = {}) {
  const { stdout, stderr, exitCode } = await run(
    root,
    process.execPath,
    ['scripts/run.mjs', 'start', 'matrix', '--json', ...args],
    { env },
  );
  const ran = [...stderr.matchAll(/@problems\/(\w+):judge: cache miss/g)].map(([, id]) => id).sort();
  return { ...JSON.parse(stdout), ran, exitCode, stderr };
}

async function withChange(files, check) {
  const originals = Object.keys(files).map((path) => [
    path,
    existsSync(join(root, path)) ? read(root, path) : undefined,
  ]);
  write(root, files);
  try {
    await check();
  } finally {
    for (const [path, text] of originals) text === undefined ? rmSync(join(root, path)) : write(root, { [path]: text });
  }
}

beforeAll(async () => {
  root = folder();
  await reef(root, ['init']);
  if (existsSync(join(CHECKOUT, '.reef/tools'))) {
    mkdirSync(join(root, '.reef'));
    symlinkSync(join(CHECKOUT, '.reef/tools'), join(root, '.reef/tools'));
  }
  for (const id of ['a', 'b']) await reef(root, ['new', id]);
  write(root, {
    '.gitignore': `${read(root, '.gitignore')}ignored*\n`,
    'problems/b/cases/ignored.in': '1 1\n',
    'problems/b/cases/ignored.out': '2\n',
  });
  expect(await matrix([], ONLINE)).toMatchObject({ ok: true, ran: ['a', 'b'] });
  await commitAll(root).catch(() => {});
});

test('with nothing changed nothing runs, and the results are still whole', async () => {
  const { ran, results } = await matrix();
  expect([ran, results.map(({ problem, verdict }) => problem + verdict)]).toEqual([[], ['aAC', 'bAC']]);
});

test('each new problem has cases.test.ts, and npm run vitest passes its cases', async () => {
  expect(['a', 'b'].map((id) => existsSync(join(root, 'problems', id, 'cases.test.ts')))).toEqual([true, true]);
  const vitest = () => run(root, 'npm', ['run', 'vitest'], { env: { NO_COLOR: '1' } });
  const { exitCode, all } = await vitest();
  expect([exitCode, all], all).toEqual([0, expect.stringMatching(/Test Files +2 passed \(2\)/)]);
  await withChange({ 'problems/b/cases/ignored.out': '3\n' }, async () =>
    expect(await vitest()).toMatchObject({
      exitCode: 1,
      all: expect.stringMatching(/Test Files +1 failed \| 1 passed/),
    }),
  );
});

test("a script at the workspace's root can import openReef from 'reef'", async () => {
  const script = `import { openReef } from 'reef';
    const reef = await openReef();
    const { results } = await reef.test();
    await reef.close();
    console.log(results.map(({ problem, verdict }) => problem + verdict).join());`;
  await withChange({ 'judge.js': script }, async () =>
    expect(await run(root, process.execPath, ['judge.js'])).toMatchObject({ exitCode: 0, all: 'aAC,bAC' }),
  );
});

test.each([
  ['a solver', { 'problems/a/solvers/reference.ts': 'console.log(0)' }, ['a'], ['WA', 'AC']],
  ['a case that git ignores', { 'problems/b/cases/ignored.out': '3\n' }, ['b'], ['AC', 'WA']],
  [
    'grid-utils',
    { 'packages/grid-utils/src/int-reader.ts': 'export class IntReader { next() { return 0; } }' },
    ['a', 'b'],
    ['WA', 'WA'],
  ],
  [
    'the config',
    { 'reef.config.json': { languages: { typescript: { flags: ['--eval=process.exit(1)'] } } } },
    ['a', 'b'],
    ['RE', 'RE'],
  ],
])('breaking %s reruns what depends on it, and fails', async (_name, files, ran, verdicts) => {
  await withChange(files, async () =>
    expect(await matrix()).toMatchObject({ exitCode: 1, ran, results: verdicts.map((verdict) => ({ verdict })) }),
  );
});

test('breaking the harness reruns everything, and fails', async () => {
  const path = 'packages/harness/lib/reef.js';
  await withChange(
    { [path]: read(root, path).replace('\n', "\nif (process.argv.includes('--task')) process.exit(1);\n") },
    async () => {
      expect(await matrix()).toMatchObject({ exitCode: 2, ran: ['a', 'b'] });
    },
  );
});

test('another version of Node reruns everything', async () => {
  const preload = join(
    folder({ 'version.cjs': "Object.defineProperty(process, 'version', { value: 'v99.0.0' });" }),
    'version.cjs',
  );
  expect((await matrix([], { NODE_OPTIONS: `--require ${preload}` })).ran).toEqual(['a', 'b']);
});

testWith('sh')('another version of a compiler reruns everything, and fails if it breaks a solver', async () => {
  const tools = folder();
  const withVersion = (version, answer) => {
    chmodSync(
      join(
        write(tools, { mylang: `#!/bin/sh\n[ "$1" = --version ] && echo ${version} || echo ${answer}\n` }),
        'mylang',
      ),
      0o755,
    );
    return matrix([], { PATH: tools + delimiter + process.env.PATH });
  };
  await withChange(
    {
      'reef.config.json': { languages: { my: { extensions: ['.my'], run: ['mylang', '{source}'] } } },
      'problems/a/solvers/x.my': '',
    },
    async () => {
      expect((await withVersion(1, 42)).exitCode).toBe(0);
      expect(await withVersion(2, 0)).toMatchObject({ exitCode: 1, ran: ['a', 'b'] });
    },
  );
});

test('a solver that uses a file outside what turbo hashes is refused', async () => {
  await withChange(
    { 'shared.js': SUM, 'problems/a/solvers/x.js': 'exports.solve = require("../../../shared.js").solve;' },
    async () => {
      expect(await matrix()).toMatchObject({
        exitCode: 2,
        errors: [{ message: expect.stringContaining('uses shared.js, where turbo would not see a change') }],
      });
    },
  );
});

test('a plain folder, which turbo cannot see, is judged too', async () => {
  write(root, under('problems/plain', { ...ONE_CASE, 'a.js': 'console.log(0)' }));
  const { exitCode, results } = await matrix().finally(() => rmSync(join(root, 'problems/plain'), { recursive: true }));
  expect([exitCode, results.at(-1)]).toMatchObject([1, { problem: 'plain', verdict: 'WA' }]);
});

testWith('git')('--since judges only what differs', async () => {
  await withChange({ 'problems/b/solvers/x.js': SUM }, async () => {
    expect(new Set((await matrix(['--since', 'HEAD'])).results.map(({ problem }) => problem))).toEqual(new Set(['b']));
  });
  await withChange({ 'packages/grid-utils/src/new.ts': '' }, async () =>
    expect((await matrix(['--since', 'HEAD'])).ran).toEqual(['a', 'b']),
  );
  expect((await matrix(['--since', 'nope'])).exitCode).toBe(2);
});

testWith('bash')(
  "the guide's commands add a problem that passes a frozen install, the type checker and the matrix",
  async () => {
    const script = [...read(CHECKOUT, 'docs/adding-a-problem.md').matchAll(/```sh\n([\s\S]*?)```/g)]
      .map(([, commands]) => commands)
      .join('');
    const guide = await run(root, 'bash', ['-ec', `reef() { node packages/harness/lib/reef.js "$@"; }\n${script}`], {
      env: ONLINE,
    });
    expect(guide.exitCode, guide.all).toBe(0);
    const check = await run(root, 'npm', ['run', 'check'], { env: { CI: 'true' } });
    expect(check.exitCode, check.all).toBe(0);
    expect(await matrix([], { CI: 'true' })).toMatchObject({ ok: true, ran: ['islands'] });
  },
);

test("ordinary scripts pass a new workspace's check and matrix, whatever the user's npm settings", async () => {
  const own = folder();
  await reef(own, ['init']);
  const sum = 'console.log(input.trim().split(" ").reduce((a, b) => a + Number(b), 0));';
  const required = `const fs = require("fs");\nconst input = fs.readFileSync(0, "utf8");\n${sum}`;
  const imported = `import fs from "fs";\nconst input = fs.readFileSync(0, "utf8");\n${sum}`;
  const untyped = `const name = [], length = 2;
function add(a, b) { return a + b; }
require("readline").createInterface({ input: process.stdin })
  .on("line", (line) => name.push(...line.split(" ").map(Number)))
  .on("close", () => console.log(add(name.pop(), name.shift())));`;
  await reef(own, ['new', 'a']);
  write(own, {
    ...under('problems/a', ONE_CASE),
    ...under('problems/a/solvers', { 'a.ts': required, 'b.ts': required, 'c.ts': imported, 'd.ts': untyped }),
    ...under('problems/a/solvers', { 'e.js': required, 'f.js': imported, 'g.cjs': required, 'h.mts': imported }),
  });
  const settings = { ignore_scripts: 'true', omit: 'optional', package_lock_only: 'true', location: 'global' };
  const env = { ...ONLINE, NODE_ENV: 'production' };
  for (const [name, value] of Object.entries(settings)) env[`npm_config_${name}`] = value;
  for (const task of ['check', 'test']) {
    const { exitCode, all } = await run(own, 'npm', ['run', task], { env });
    expect(exitCode, all).toBe(0);
  }
});
