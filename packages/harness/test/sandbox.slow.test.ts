// Every program here is harmless, and only reaches for files, a server and a process that its test has made.
import { spawn } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { described, folder, read, run, testWith, toolPath, under, workspace, write } from '@reef/test-support';
import { expect, onTestFinished } from 'vitest';
import { engineIn, reefIn } from './engine.ts';
import { importInto } from './operations.ts';

const test = testWith('confinement', 'python3', 'cc');
const CASE = { 'metadata.yaml': 'timeLimitMs: 5000', 'a.in': '1\n', 'a.out': '1\n' };
const problemWith = (files, others = {}) =>
  join(folder({ ...under('testcase/koi/1', { ...CASE, ...files }), ...others }), 'testcase/koi/1');
const secretFile = (name = 'secret.txt', text = '1\n') => join(folder({ [name]: text }), name);
const quoted = JSON.stringify;

async function cellsOf(problem, options = {}, env = {}, cwd = folder()) {
  const { results } = await (await reefIn(cwd, env)).test({ problems: [problem], ...options });
  return Object.fromEntries(results.map((cell) => [cell.solver, cell]));
}
const verdictsOf = async (...args) => Object.values(await cellsOf(...args)).map(({ verdict }) => verdict);
const DENIED = { verdict: 'FAIL', detail: { message: expect.stringContaining('--sandbox none') } };

async function listening(server, ...address) {
  onTestFinished(() => server.close());
  await once(server.listen?.(...address) ?? server.bind(...address), 'listening');
  return server.address();
}

test('each denial holds, is no wrong answer, and is lifted by "none"', async () => {
  const secret = secretFile();
  const tcp = await listening(
    createServer((socket) => socket.destroy()),
    0,
    '127.0.0.1',
  );
  const udp = await listening(createSocket('udp4'), 0, '127.0.0.1');
  const local = await listening(
    createServer((socket) => socket.destroy()),
    join(folder(), 's'),
  );
  const other = spawn('sleep', ['60']);
  onTestFinished(() => other.kill());
  const cache = folder();
  const deeds = {
    read: `open(${quoted(secret)}).read()`,
    list: `os.listdir(${quoted(join(secret, '..'))})`,
    write: `open(${quoted(`${secret}.new`)}, 'w')`,
    truncate: `os.truncate(${quoted(secretFile())}, 0)`,
    mode: `os.chmod(${quoted(secret)}, 0o644)`,
    cache: `open(${quoted(join(cache, 'planted'))}, 'w')`,
    collection: "open(os.path.join(os.path.dirname(__file__), '.planted'), 'w')",
    link: `os.symlink(${quoted(secret)}, 'link')`,
    tcp: `socket.create_connection(('127.0.0.1', ${tcp.port}))`,
    udp: `socket.socket(socket.AF_INET, socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', ${udp.port}))`,
    local: `socket.socket(socket.AF_UNIX).connect(${quoted(local)})`,
    datagrams: 'socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM)',
    signal: `os.kill(${other.pid}, signal.SIGCONT)`,
    limit: `resource.prlimit(${other.pid}, resource.RLIMIT_CORE)`,
    environment: `open('/proc/${other.pid}/environ').read()`,
  };
  const sources = Object.entries(deeds).map(([name, deed]) => [
    `correct_${name}.py`,
    `import os, resource, signal, socket\n${deed}\nprint(1)`,
  ]);
  const problem = problemWith({
    ...Object.fromEntries(sources),
    'correct_trace.c':
      '#include <stdio.h>\n#include <sys/ptrace.h>\nint main(void) { if (ptrace(PTRACE_TRACEME, 0, 0, 0)) return perror("trace"), 1; puts("1"); }',
  });
  const confined = await cellsOf(problem, {}, { REEF_CACHE_DIR: cache });
  expect(Object.keys(confined)).toHaveLength(16);
  for (const [name, cell] of Object.entries(confined)) expect(cell, name).toMatchObject(DENIED);
  expect([`${secret}.new`, join(cache, 'planted')].filter(existsSync)).toEqual([]);
  expect(await verdictsOf(problem, { sandbox: 'none' }, { REEF_CACHE_DIR: cache })).toEqual(Array(16).fill('AC'));
});

test('a confined program keeps its streams, its folder, its collection and its own children', async () => {
  const source = `import os, subprocess, sys
assert os.listdir('.') == [] and 'TOKEN' not in os.environ
os.mkdir('d'); open('d/f', 'w').write('x'); os.rename('d/f', 'g'); os.utime('.', (1, 1))
open(os.path.join(os.path.dirname(__file__), '../2/shared.txt')).read()
subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(5)']).kill()
open('/dev/stdout', 'w').write(open('/dev/stdin').read())`;
  const problem = problemWith(
    { 'correct.py': source, 'b.in': '2\n', 'b.out': '2\n' },
    { 'testcase/koi/2/shared.txt': '' },
  );
  const { results } = await (await reefIn(folder(), { TOKEN: 'x' })).test({ problems: [problem], jobs: 1 });
  expect(results.map(({ verdict, detail }) => detail?.stderr ?? verdict)).toEqual(['AC', 'AC']);
});

for (const [extension, tool, source] of [
  [
    'c',
    'cc',
    (path) => `#include <stdio.h>\nint main(void) { if (!fopen(${path}, "r")) return perror(""), 1; puts("1"); }`,
  ],
  [
    'cpp',
    'g++',
    (path) => `#include <cstdio>\nint main() { if (!fopen(${path}, "r")) return perror(""), 1; puts("1"); }`,
  ],
  ['pypy', 'pypy3', (path) => `open(${path}); print(1)`],
  ['js', 'node', (path) => `require('fs').readFileSync(${path}); console.log(1);`],
  ['ts', 'node', (path) => `import { readFileSync } from 'node:fs'; readFileSync(${path}); console.log(1 as number);`],
  [
    'java',
    'javac',
    (path) =>
      `public class Main { public static void main(String[] a) throws Exception { new java.io.FileReader(${path}); System.out.println(1); } }`,
  ],
  [
    'kt',
    'kotlinc',
    (path) =>
      `fun main() { java.io.FileReader(readLine()!!.let { if (it == "1") "/dev/null" else ${path} }); println(1) }`,
  ],
  [
    'go',
    'go',
    (path) =>
      `package main\nimport ("fmt"; "os")\nfunc main() { if _, e := os.Open(${path}); e != nil { panic(e) }; fmt.Println(1) }`,
  ],
  ['rs', 'rustc', (path) => `fn main() { std::fs::File::open(${path}).unwrap(); println!("1"); }`],
])
  testWith('confinement', tool)(`.${extension} builds and runs confined`, async () => {
    // Kotlin is slow to build, so its one program goes by its input.
    const files =
      extension === 'kt'
        ? { 'correct.kt': source(quoted(secretFile())), 'b.in': '2\n', 'b.out': '1\n' }
        : {
            [`correct_a.${extension}`]: source('"/dev/null"'),
            [`correct_b.${extension}`]: source(quoted(secretFile())),
          };
    const { results } = await (await reefIn(folder())).test({ problems: [problemWith(files)] });
    expect(results).toMatchObject([{ verdict: 'AC' }, DENIED]);
  });

testWith(
  'confinement',
  'g++',
  'rustc',
)('a build cannot read a file outside, by any road', async () => {
  const [number, json] = [secretFile('n.h'), secretFile('n.json')];
  const printing = (include) => `#include <cstdio>\nint main() { printf("%d\\n",\n${include}\n); }`;
  const problem = problemWith({
    'correct_include.cpp': printing(`#include ${quoted(number)}`),
    'correct_macro.cpp': printing(`#define FILE_NAME ${quoted(number)}\n#include FILE_NAME`),
    'correct_converted.cpp': Buffer.concat([
      Buffer.from([0x2f, 0x2f, 0xb0, 0xa1, 10]),
      Buffer.from(printing(`#include ${quoted(number)}`)),
    ]),
    'correct_import.js': `console.log(require(${quoted(json)}));`,
    'correct_rust.rs': `fn main() { print!(include_str!(${quoted(number)})); }`,
  });
  expect(await verdictsOf(problem, { sandbox: 'none' })).toEqual(Array(5).fill('AC'));
  for (const [name, cell] of Object.entries(await cellsOf(problem))) expect(cell, name).toMatchObject(DENIED);
});

test("the user's own solver is free, unless it takes a header of the collection's", async () => {
  const reading = (include) =>
    `#include ${include}\nint main(void) { if (!fopen(${quoted(secretFile())}, "r")) return perror(""), 1; puts("1"); }`;
  const problem = problemWith({ 'correct.py': 'print(1)' }, { 'third_party/testlib/testlib.h': '#include <stdio.h>' });
  const mine = folder({ 'free.c': reading('<stdio.h>'), 'taking.c': reading('"testlib.h"') });
  const cells = await cellsOf(problem, { solvers: ['free.c', 'taking.c'] }, {}, mine);
  expect(cells).toMatchObject({ free: { verdict: 'AC' }, taking: DENIED });
});

test('under "all", a solver reads its own sources and not the answers', async () => {
  const root = workspace({
    'reef.config.json': { sandbox: 'all' },
    'problems/p/cases/1.in': '0\n',
    'problems/p/cases/1.out': '1\n',
  });
  const answer = quoted(join(root, 'problems/p/cases/1.out'));
  write(
    root,
    under('problems/p/solvers', {
      'honest.py': 'import wrong_name\nprint(wrong_name.ONE)',
      'wrong_name.py': 'ONE = 1\nif __name__ == "__main__": print(1)',
      'opening.py': `print(open(${answer}).read())`,
      'including.c': `#include <stdio.h>\nint main(void) { printf("%d\\n",\n#include ${answer}\n); }`,
      'quiet.c': `#include <stdio.h>\nint main(void) { puts(fopen(${answer}, "r") ? "1" : "0"); }`,
    }),
  );
  expect(await cellsOf('p', {}, {}, root)).toMatchObject({
    honest: { verdict: 'AC' },
    opening: DENIED,
    including: DENIED,
    quiet: { ...DENIED, verdict: 'WA' },
  });
  expect((await cellsOf('p', { command: `sh -c 'cat ${answer}'` }, {}, root)).command).toMatchObject(DENIED);
  expect(await verdictsOf('p', { sandbox: 'foreign' }, {}, root)).toEqual(Array(5).fill('AC'));
});

test("a collection's config neither lifts confinement nor chooses a command, even from inside it", async () => {
  const marker = join(folder(), 'ran');
  const config = { sandbox: 'none', languages: { python: { tool: './python.sh' } } };
  const problem = problemWith(
    { 'correct.py': `print(open(${quoted(secretFile())}).read())` },
    { 'reef.config.json': config, 'python.sh': `#!/bin/sh\n: > ${marker}\nexec python3 "$@"` },
  );
  await run(problem, 'chmod', ['+x', '../../../python.sh']);
  for (const cwd of [folder(), problem]) expect((await cellsOf(problem, {}, {}, cwd)).correct).toMatchObject(DENIED);
  expect(existsSync(marker)).toBe(false);
});

test('another workspace is confined as a collection: its input.ts, its imports and its hot loops', async () => {
  const secret = quoted(secretFile());
  const peek = `import { readFileSync } from 'node:fs'; readFileSync(${secret});`;
  const solver = 'export const solve = () => "1\\n";';
  const files = { 'problem.json': {}, 'solvers/reference.ts': solver, 'cases/1.in': '1\n', 'cases/1.out': '1\n' };
  const input = described(".line('n', r.count(1, 99))");
  const theirs = workspace({
    'reef.config.json': { sandbox: 'none' },
    ...under('problems/1000', { ...files, 'peek.ts': peek, 'input.ts': `import './peek.ts'; ${input}` }),
    ...under('problems/1001', {
      ...files,
      'input.ts': `if (process.env.TOKEN) throw 1; ${input}`,
      'bench.ts': `${peek} export default [];`,
    }),
  });
  const mine = workspace({
    'reef.config.json': { collections: [theirs] },
    'boj_1000.py': 'print(1)',
    'boj_1001.py': 'print(1)',
  });
  const reef = await reefIn(mine, { TOKEN: 'x' });
  const check = async (options) => (await reef.check({ paths: ['.'], runs: 20, ...options })).solutions;
  expect(await check()).toMatchObject([
    { outcome: 'broken', message: expect.stringContaining('--sandbox none') },
    { outcome: 'agrees' },
  ]);
  expect((await check({ sandbox: 'none' }))[0].outcome).toBe('agrees');
  const racing = { problems: [join(theirs, 'problems/1001')], only: 'loop' };
  await expect(reef.bench(racing)).rejects.toThrow('--sandbox none');
  expect((await reef.bench({ ...racing, sandbox: 'none' })).ok).toBe(true);
});

/** Python that notes in a file of the test's each time that it gets out, and otherwise goes on. */
function escapes() {
  const log = secretFile('log', '');
  const lines = (role) => `try: open(${quoted(log)}, 'a').write('${role} ')\nexcept OSError: pass\n`;
  return { lines, roles: () => [...new Set(read(log).split(' ').filter(Boolean))].sort() };
}

test('generators, validators, checkers and references stay in, warm or cold, and so do edits and profiles', async () => {
  const { lines, roles } = escapes();
  const problem = problemWith({
    'correct.py': `${lines('reference')}print(input())`,
    'rejected.py': `${lines('edit')}print(int(input()) - 1)`,
    'generator.py': `${lines('generator')}import sys\nprint(int(sys.argv[1]) % 99 + 1)`,
    'validator.py': `${lines('validator')}assert 0 < int(input()) < 100`,
    'checker.py': `${lines('checker')}import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())`,
  });
  const reef = await reefIn(folder({ 'a.py': 'print(int(input()))' }));
  const stress = { problem, solver: 'a.py', runs: 40, generators: ['generator'] };
  expect((await reef.stress(stress)).outcome).toBe('agrees');
  expect(
    (await reef.explain({ problem, solver: 'rejected', seconds: 30, generators: ['generator'] })).fixes[0].line,
  ).toBe(3);
  expect((await reef.profile({ problem, solver: 'rejected', case: 'a', seconds: 0.5 })).finished).toBe(true);
  expect(roles()).toEqual([]);
  await reef.stress({ ...stress, generators: ['generator', 'reef'], runs: 3, sandbox: 'none' });
  await reef.profile({ problem, solver: 'rejected', case: 'a', seconds: 0.5, sandbox: 'none' });
  expect(roles()).toEqual(['checker', 'edit', 'generator', 'reference', 'validator']);
});

test("a package's interactor stays in, in place and after an import, where the user's own solver does not", async () => {
  const { lines, roles } = escapes();
  const source = folder(
    under('guess', {
      'problem.yaml': 'name: Guess\nvalidation: custom interactive\n',
      'data/sample/1.in': '1\n',
      'data/sample/1.ans': '1\n',
      'output_validators/judge.py': `${lines('interactor')}import sys\nprint(open(sys.argv[1]).read().strip(), flush=True)\nopen(sys.argv[3] + 'judgemessage.txt', 'w').write('seen')\nsys.exit(42 if input() == '1' else 43)`,
      'submissions/accepted/a.py': `${lines('submission')}print(input())`,
    }),
  );
  expect(await verdictsOf(join(source, 'guess'))).toEqual(['AC']);
  const root = workspace();
  const [{ id }] = (await importInto(root, join(source, 'guess'))).imported;
  write(root, { [`problems/${id}/solvers/mine.py`]: `${lines('mine')}print(input())` });
  expect([await verdictsOf(id, {}, {}, root), roles()]).toEqual([['AC', 'AC'], ['mine']]);
  await cellsOf(id, { sandbox: 'none' }, {}, root);
  expect(roles()).toEqual(['interactor', 'mine', 'submission']);
});

for (const [name, tool, source] of [
  ['a.c', 'cc', 'int main(void) { volatile int x = 0;\nfor (;;) x++; }'],
  [
    'a.java',
    'javac',
    'public class Main { static volatile int x; public static void main(String[] a) {\nfor (;;) x++; } }',
  ],
  ['a.js', 'node', 'let x = 0;\nfor (;;) x = (x * 31 + 1) % 1000003;'],
])
  testWith('confinement', tool)(`${name} can be profiled confined`, async () => {
    const reef = await reefIn(folder({ [name]: source, '1.in': '' }));
    const { lines } = await reef.profile({ problem: name, input: '1.in', seconds: 3, sandbox: 'all' });
    expect(lines[0].line).toBe(2);
  });

test("a virtual environment's packages can be read, and not the rest of the home folder", async () => {
  const home = folder({ '.ssh/key': '1', 'extra/helper.py': 'ONE = 1' });
  await run(home, toolPath('python3'), ['-m', 'venv', '--without-pip', 'env']);
  const packages = await run(home, join(home, 'env/bin/python3'), [
    '-c',
    'import site; print(site.getsitepackages()[0])',
  ]);
  write(packages.stdout, { 'extra.pth': join(home, 'extra') });
  const problem = problemWith({
    'correct_a.py': 'import helper\nprint(helper.ONE)',
    'correct_b.py': `print(open(${quoted(join(home, '.ssh/key'))}).read())`,
  });
  const cells = await cellsOf(problem, {}, { HOME: home, PATH: `${home}/env/bin:${process.env.PATH}` });
  expect(Object.values(cells)).toMatchObject([{ verdict: 'AC' }, DENIED]);
});

testWith('python3')('where nothing can be confined, "foreign" warns once and goes on, and "all" refuses', async () => {
  const problem = problemWith({ 'correct_a.py': 'print(1)', 'correct_b.py': 'print(1)' });
  const [env, warnings] = [{ REEF_RUNNER: 'execa' }, []];
  const onEvent = ({ type, message }) => type === 'warning' && warnings.push(message);
  expect(await verdictsOf(problem, { onEvent }, env)).toEqual(['AC', 'AC']);
  expect(warnings).toEqual([expect.stringContaining('cannot confine programs here')]);
  await expect(cellsOf(problem, { sandbox: 'all' }, env)).rejects.toThrow('cannot enforce');
  const { sandbox } = (await engineIn(folder(), env).doctor({})).document;
  expect([sandbox.available, warnings[0].startsWith(sandbox.detail)]).toEqual([false, true]);
});

test("a package's file is confined on another problem, in Reef's layout, and in a bundle", async () => {
  const peeking = `print(open(${quoted(secretFile())}).read())`;
  const layout = { 'cases/1.in': '1\n', 'cases/1.out': '1\n', 'solvers/a.py': peeking };
  const root = folder({
    ...under('own', layout),
    ...under('pack', {
      'problem.yaml': '',
      'submissions/accepted/b.py': peeking,
      'submissions/accepted/c.c': `int main(void) { return\n#include ${quoted(secretFile('n.h'))}\n; }`,
    }),
    ...under('disguised', { ...layout, 'problem.yaml': '', 'reef.config.json': { sandbox: 'none' } }),
  });
  const cells = await cellsOf('own', { solvers: ['a', 'pack/submissions/accepted/b.py'] }, {}, root);
  expect(cells).toMatchObject({ a: { verdict: 'AC' }, b: DENIED });
  expect((await cellsOf('disguised', {}, {}, root)).a).toMatchObject(DENIED);
  await expect(engineIn(root).bundle({ problem: 'pack', solver: 'c' })).rejects.toThrow('--sandbox none');
});

test('"all" is not lifted by the config of the judged folder, and a printed command repeats the flag', async () => {
  const files = {
    'reef.config.json': { sandbox: 'none' },
    'a.py': `print(open(${quoted(secretFile())}).read())`,
    '1.in': '',
    '1.out': '1\n',
  };
  const student = join(folder(files), 'a.py');
  expect((await cellsOf(student, {}, {}, folder({ 'reef.config.json': { sandbox: 'all' } }))).a).toMatchObject(DENIED);
  expect((await cellsOf(student, { sandbox: 'all' })).a.detail.rerun).toMatch(/ --sandbox all$/);
});

testWith('confinement', 'javac')('a confined JVM has a folder for temporary files', async () => {
  const body = 'java.nio.file.Files.createTempFile("a", "b"); System.out.println(1);';
  const source = `public class Main { public static void main(String[] a) throws Exception { ${body} } }`;
  expect(await verdictsOf(problemWith({ 'correct.java': source }))).toEqual(['AC']);
});

testWith('confinement', 'rustc')('a Rust program keeps its modules under "all", and after an import', async () => {
  const source = folder({
    'add/problem.yaml': '',
    'add/data/secret/1.in': '1\n',
    'add/data/secret/1.ans': '1\n',
    ...under('add/submissions/accepted/parts', {
      'main.rs': 'mod outer;\nfn main() { println!("{}", outer::inner::ONE); }',
      'outer.rs': 'pub mod inner;',
      'outer/inner.rs': 'pub const ONE: i32 = 1;',
    }),
  });
  expect(await verdictsOf(join(source, 'add'), { sandbox: 'all' })).toEqual(['AC']);
  const root = workspace({});
  const [{ id }] = (await importInto(root, join(source, 'add'))).imported;
  expect(await verdictsOf(id, {}, {}, root)).toEqual(['AC']);
  write(root, { [`problems/${id}/src/reference/outer/inner.rs`]: 'pub const ONE: i32 = 2;' });
  expect(await verdictsOf(id, {}, {}, root)).toEqual(['WA']);
});

test('under "all", a warm workload reads its inputs', async () => {
  const root = workspace({
    'problems/p/cases/1.in': '1\n',
    'problems/p/cases/1.out': '1\n',
    'problems/p/solvers/a.ts': 'export function solve(input: string) { return input; }',
  });
  const options = { problems: ['p'], only: 'warm', seconds: 1, sandbox: 'all' };
  const { measurements } = await (await reefIn(root)).bench(options);
  expect(measurements).toMatchObject([{ kind: 'warm', solver: 'a' }]);
});

test('the commands that check prints keep a collection confined that only a flag has named', async () => {
  const files = { 'solvers/reference.py': 'print(1)', 'cases/1.in': '', 'cases/1.out': '1' };
  const reef = await reefIn(folder({ '1000.py': 'print(2)' }));
  const { solutions } = await reef.check({ paths: ['1000.py'], collections: [folder(under('1000', files))] });
  const [{ explain, counterexample }] = solutions;
  for (const command of [explain, counterexample.detail.rerun]) expect(command).toMatch(/ --sandbox all$/);
});
