// The packed command on Windows: under Wine after .ci/windows/prepare, or on Windows itself.
import { execFile, spawn, spawnSync } from 'node:child_process';
import {
  closeSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterAll, expect, test } from 'vitest';

const UNDER_WINE = process.platform !== 'win32';
const HOME = resolve('.reef/windows');
const root = mkdtempSync(join(tmpdir(), 'reef-windows-'));
const windowsPath = (path) => (UNDER_WINE ? `Z:${path.replaceAll('/', '\\')}` : path);
const unixPath = (word) => word.replace(/Z:\\.*/, (path) => path.slice(2).replaceAll('\\', '/'));
const WINE = {
  WINEPREFIX: join(homedir(), '.cache/reef-wine'),
  WINEDEBUG: '-all',
  WINEDLLOVERRIDES: 'mscoree,mshtml=',
  LANG: 'C.UTF-8',
};

/** The other half of compiler.c. */
const compiling = setInterval(() => {
  for (const name of UNDER_WINE
    ? readdirSync(join(HOME, 'compilers')).filter((file) => file.endsWith('.request'))
    : []) {
    const path = join(HOME, 'compilers', name);
    const [cwd, ...args] = readFileSync(path, 'utf16le').split('\0').slice(0, -1).map(unixPath);
    rmSync(path);
    execFile(`x86_64-w64-mingw32-${name.split('.')[0]}-posix`, args, { cwd }, (error, stdout, stderr) => {
      writeFileSync(`${path}.draft`, `${error ? '\x01' : '\x00'}${stdout}${stderr}`);
      renameSync(`${path}.draft`, path.replace(/request$/, 'reply'));
    }).stdin.end();
  }
}, 10);

afterAll(() => {
  clearInterval(compiling);
  if (UNDER_WINE) spawnSync('wineserver', ['-k'], { env: { ...process.env, ...WINE } });
  rmSync(root, { recursive: true, force: true, maxRetries: 5 });
});

function folder(files) {
  const path = mkdtempSync(join(root, '문제 '));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), content);
  }
  return path;
}

/** Node under Wine cannot use Unix pipes, so its streams are files. */
async function reef(cwd, args, { compilers = true, input = '', env = {} } = {}) {
  const streams = folder({ 0: input, 1: '', 2: '' });
  const stdio = [0, 1, 2].map((fd) => openSync(join(streams, String(fd)), fd === 0 ? 'r' : 'w'));
  const path = ['tools', ...(compilers ? ['compilers'] : [])].map((name) => windowsPath(join(HOME, name))).join(';');
  const [program, ...start] = UNDER_WINE
    ? ['wine', join(HOME, 'tools/node.exe'), windowsPath(join(HOME, 'installed/node_modules/reef/dist/reef.js'))]
    : [process.execPath, resolve('dist/reef.js')];
  const own = {
    REEF_CACHE_DIR: windowsPath(join(root, compilers ? 'cache' : 'bare')),
    ...(!compilers && { REEF_RUNNER: 'execa' }),
    ...env,
  };
  const child = spawn(program, [...start, ...args], {
    cwd,
    stdio,
    env: { ...process.env, ...(UNDER_WINE && { ...WINE, WINEPATH: path }), ...own },
  });
  const exitCode = await new Promise((done) => child.on('exit', done));
  stdio.forEach((fd) => void closeSync(fd));
  const [stdout, stderr] = ['1', '2'].map((name) => readFileSync(join(streams, name), 'utf8'));
  return { exitCode, stdout, stderr };
}

async function cells(files, args = [], options = {}) {
  const { stdout, stderr } = await reef(folder(files), ['test', '.', '--json', ...args], options);
  expect(stdout, stderr).toContain('"results"');
  return Object.fromEntries(JSON.parse(stdout).results.map((cell) => [cell.solver, cell]));
}

const verdictsOf = (found) =>
  Object.fromEntries(
    Object.entries(found).map(([name, cell]) => [
      name,
      cell.detail?.stderr && cell.verdict !== 'RE' ? cell.detail : cell.verdict,
    ]),
  );
const DEPTH = {
  'cases/1.in': '200000\r\n',
  'cases/1.out': '깊이 200000\n',
  'problem.json': '{ "compare": "exact", "timeLimitMs": 8000 }',
};

test('/dev/stdin, deep recursion and Korean output are AC in Node, Python and C++', async () => {
  const found = await cells({
    ...DEPTH,
    'solvers/js.js':
      "const down = (n) => (n ? 1 + down(n - 1) : 0); console.log('깊이', down(+require('fs').readFileSync('/dev/stdin', 'utf8')));",
    'solvers/lines.js':
      "require('readline').createInterface({ input: process.stdin }).on('line', (line) => console.log('깊이', line));",
    'solvers/ts.ts':
      "const down = (n: number): number => (n ? 1 + down(n - 1) : 0); export const solve = (text: string) => '깊이 ' + down(+text) + '\\n';",
    'solvers/py.py':
      "import sys, functools\nsys.setrecursionlimit(10**6)\n@functools.cache\ndef down(n): return n and 1 + down(n - 1)\nprint('깊이', down(int(input())))",
    'solvers/cpp.cpp':
      '#include <cstdio>\nint down(int n) { volatile char room[200] = {}; return n ? down(n - 1) + 1 + room[n % 200] : 0; }\nint main() { int n; scanf("%d", &n); printf("깊이 %d\\n", down(n)); }',
  });
  expect(verdictsOf(found)).toEqual({ js: 'AC', lines: 'AC', ts: 'AC', py: 'AC', cpp: 'AC' });
  expect(found.js.peakRssBytes).toBeGreaterThan(10 * 2 ** 20);
});

test('limits hold, a crash is named, and a stack trace names the file', async () => {
  const found = await cells(
    {
      ...DEPTH,
      'solvers/spin.cpp':
        '#include <ctime>\nint main() { for (time_t end = time(0) + 60; time(0) < end;) for (volatile int i = 0; i < 1e7; i++); }',
      'solvers/grow.py': 'import time\nkept = [bytearray(b"x" * 2**24) for _ in range(25)]\ntime.sleep(1)',
      'solvers/throw.js': '\nnull.x;',
      'solvers/crash.cpp': 'int main() { volatile int* nowhere = 0; return *nowhere; }',
    },
    ['--time-limit', '2000', '--memory-limit', '128'],
  );
  expect(verdictsOf(found)).toEqual({ spin: 'TLE', grow: 'MLE', throw: 'RE', crash: 'RE' });
  expect([found.spin.cpuMs > 1000, found.crash.detail.message, found.throw.detail.stderr]).toEqual([
    true,
    expect.stringContaining('access violation'),
    expect.stringMatching(/\(solvers\/throw\.js:2\)/),
  ]);
});

test('a child that a solver leaves behind is ended', async () => {
  const mark = join(folder({}), 'late');
  const child = `import time; time.sleep(3); open(${JSON.stringify(windowsPath(mark))}, 'w')`;
  const found = await cells({
    ...DEPTH,
    'solvers/a.py': `import subprocess, sys\nsubprocess.Popen([sys.executable, '-c', ${JSON.stringify(child)}])\nprint('깊이 200000')`,
  });
  await new Promise((done) => setTimeout(done, 4500));
  expect([found.a.verdict, existsSync(mark)]).toEqual(['AC', false]);
});

test('with no compiler, an endless loop is still TLE', async () => {
  const spin = 'for (const end = Date.now() + 60000; Date.now() < end; );';
  const { a } = await cells({ ...DEPTH, 'solvers/a.js': spin }, ['--time-limit', '1000'], { compilers: false });
  expect([a.verdict, a.cpuMs, a.wallMs < 10_000]).toEqual(['TLE', null, true]);
});

test('an interactor that reads to the end gives a verdict', async () => {
  const interactor =
    'import sys\nprint(open(sys.argv[1]).read(), end="", flush=True)\nsys.exit(sys.stdin.read().split() != ["200000"])';
  expect(
    verdictsOf(
      await cells({
        ...DEPTH,
        'interactor.py': interactor,
        'solvers/a.py': 'print(input())',
        'solvers/b.py': 'print(1)',
      }),
    ),
  ).toEqual({ a: 'AC', b: 'WA' });
});

test('init, run, stress, check and bench work, and a printed command suits PowerShell', async () => {
  const problem = {
    'correct.py': 'print(int(input()) * 2)',
    'generator.py': 'import sys\nprint(int(sys.argv[1]) % 9 + 1)',
  };
  const here = folder({
    "it's 1000.py": 'n = int(input())\nprint(n * 2 + (n > 3))',
    'testcase/boj/1000/metadata.yaml': 'title: Twice',
    ...Object.fromEntries(Object.entries(problem).map(([name, text]) => [`testcase/boj/1000/${name}`, text])),
    'race/a.js': 'exports.solve = (text) => text;',
    'race/1.in': '1\n',
    'race/1.out': '1\n',
  });
  expect(await reef(here, ['init', 'space'])).toMatchObject({ exitCode: 0 });
  expect(await reef(here, ['run', "it's 1000.py"], { input: '2\n' })).toMatchObject({
    exitCode: 0,
    stdout: '4\n',
    stderr: expect.stringContaining('CPU'),
  });
  const parts = ['--reference', 'testcase/boj/1000/correct.py', '--generator', 'testcase/boj/1000/generator.py'];
  const stressed = await reef(here, ['stress', "it's 1000.py", ...parts, '--seed', '1', '--shrink-seconds', '3']);
  expect(stressed).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("reef test 'it''s 1000.py' --case") });
  const checked = await reef(here, ['check', "it's 1000.py", '--collection', '.', '--json']);
  expect(JSON.parse(checked.stdout).solutions).toMatchObject([{ title: 'Twice', outcome: 'differs' }]);
  expect(await reef(here, ['bench', 'race', '--only', 'warm', '--seconds', '0.1'])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('solve, warm'),
  });
});
