// Warm runs against fresh processes, and cached builds against fresh ones.
import { mkdirSync, readdirSync, rmSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { Cache } from '@reef/core/cache/cache';
import { Random } from '@reef/input/random';
import { Builder } from '@reef/languages/builder';
import { environment, folder, testWith, write } from '@reef/test-support';
import { afterAll, expect, onTestFinished } from 'vitest';
import { Session } from '../src/judge/session.ts';
import { WarmProgram } from '../src/judge/warm-program.ts';
import { Operation } from '../src/operation.ts';

const operation = new Operation(process.cwd(), environment());
afterAll(() => operation.close());
const workspace = await operation.workspaces.open(undefined);
const builderWith = (cache) => new Builder({ ...workspace, cache }, false);
const builder = builderWith(workspace.cache);
const session = Session.open(operation, workspace);
const LIMITS = { timeMs: 3000, memoryMb: 512, outputMb: 1 };
const onLinux = (...tools) => testWith(...tools, ...(process.platform === 'linux' ? [] : ['Linux']));

/** Each program does what the word in its input says. */
const PROGRAMS = [
  [
    'a.cpp',
    'g++',
    `#include <cstdio>\n#include <cstdlib>\n#include <string>\n#include <thread>\nint calls, first = rand();\nint main(int count, char** words) { char word[9] = ""; fscanf(fopen("/dev/stdin", "r"), "%8s", word); std::string what = word;
     printf("%d %d %d %s\\n", ++calls, first, rand(), words[count - 1]);
     if (what == "thread") std::thread([] { puts("late"); }).join();
     if (what == "exit") exit(7);
     if (what == "crash") fflush(stdout), abort();
     if (what == "file") fputs("x", fopen("left", "w"));
     for (long n = 0; what == "flood" && n < 1e6; n++) puts("a flood of output");
     for (volatile long n = 0; what == "hang" && n < 2e10; n = n + 1); }`,
  ],
  [
    'a.py',
    'python3',
    `import atexit, random, sys, threading, time\nwhat = open(0).read().strip()\nrandom.seed(5)\nsys.calls = getattr(sys, 'calls', 0) + 1\natexit.register(print, 'bye')\nprint(sys.calls, random.random(), sys.argv[-1], __name__)
if what == 'thread': threading.Thread(target=lambda: time.sleep(0.02) or print('late')).start()\nif what == 'exit': exit(7)\nif what == 'crash': 1 / 0\nif what == 'file': open('left', 'w')\nif what == 'flood': print('x' * 9000000)\nif what == 'hang': time.sleep(20)`,
  ],
  [
    'Main.java',
    'javac',
    `public class Main { static int calls; static long seeded = new java.util.Random(5).nextLong(); public static void main(String[] words) throws Exception {
       String what = new java.util.Scanner(System.in).next(); System.out.println(++calls + " " + seeded + words[0] + 1.5);
       if (what.equals("thread")) new Thread(null, () -> { try { Thread.sleep(20); } catch (Exception e) {} System.out.println("late"); }, "", 1 << 26).start();
       if (what.equals("exit")) try { System.exit(7); } catch (Throwable e) { System.out.println("caught"); } finally { System.out.println("finally"); }
       if (what.equals("crash")) throw new Error();
       for (int n = 0; what.equals("flood") && n < 50; n++) System.out.println("x".repeat(1 << 20));
       if (what.equals("hang")) Thread.sleep(20000); } }`,
  ],
  [
    'a.js',
    'node',
    `Array.prototype.calls = ([].calls ?? 0) + 1; require('readline').createInterface({ input: process.stdin }).on('line', async (what) => { console.log([].calls, process.argv[2], [what]);
       if (what === 'thread') { await null; process.exitCode = 3; process.stdout.write('late'); }
       if (what === 'exit') { try { process.exit(7); } catch { console.log('caught'); } }
       if (what === 'crash') null.x;
       if (what === 'file') require('fs').writeFileSync('left', '');
       if (what === 'flood') console.log('x'.repeat(5e7));
       if (what === 'hang') setTimeout(() => {}, 20000); });`,
  ],
];

for (const [file, tool, source] of PROGRAMS) {
  onLinux('cc', tool)(`${file} behaves warm as in a fresh process, or gets one`, async () => {
    const program = await builder.build({ path: join(folder({ [file]: source }), file) });
    const quick = new WarmProgram(await session, { program, limits: LIMITS });
    const seen = (captured) => captured && [captured.run.ending, String(captured.output)];
    for (const _ of 'ab') await quick.warm(Buffer.from('plain\n'), ['x']);
    for (const word of ['plain', 'thread', 'exit', 'crash', 'plain']) {
      const [input, args] = [Buffer.from(`${word}\n`), [`${word} 인자`]];
      expect(seen(await quick.warm(input, args)), word).toEqual(seen(await quick.cold(input, args)));
    }
    for (const word of ['flood', ...(source.includes('left') ? ['file'] : []), 'hang']) {
      const warm = await quick.warm(Buffer.from(`${word}\n`), ['x']);
      expect(warm?.run.ending.code, word).not.toBe(0);
      await quick.warm(Buffer.from('plain\n'), ['x']);
    }
    quick.cool();
  });
}

/** The program, after the runs that are always fresh processes. */
async function warmed(file, source) {
  const program = await builder.build({ path: join(folder({ [file]: source }), file) });
  const quick = new WarmProgram(await session, { program, limits: LIMITS });
  onTestFinished(() => quick.cool());
  for (const _ of 'ab') await quick.warm(Buffer.alloc(0));
  return quick;
}

const inJava = (body) => `public class Main { public static void main(String[] a) { ${body}; } }`;

for (const [what, tool, file, source] of [
  ['a file that is never closed', 'python3', 'a.py', "out = open(1, 'w')\nout.write('x')"],
  ['such a file in a cycle', 'python3', 'a.py', "out = open(1, 'w')\ndef f(): pass\nout.write('x')"],
  ['a finalizer', 'python3', 'a.py', "class A:\n  def __del__(self): print('late')\na = A()\nexit(3)"],
  ['a replaced stream', 'python3', 'a.py', "import io, sys\nprint('a')\nsys.stdout = io.StringIO()\nprint('b')"],
  ['a file that is never closed', 'pypy3', 'a.pypy', "out = open(1, 'w')\nout.write('x')"],
  ['a byte that is never flushed', 'javac', 'Main.java', inJava('System.out.print(1); System.out.write(65)')],
  ['such a byte before an exit', 'javac', 'Main.java', inJava('System.out.write(65); System.exit(0)')],
  ['input that comes in pieces', 'node', 'a.js', "process.stdin.on('data', (piece) => console.log(piece.length))"],
  ["a module's variables", 'node', 'a.js', 'let calls = 0; export const solve = () => String(++calls);'],
]) {
  onLinux('cc', tool)(`${file} with ${what} behaves warm as in a fresh process`, async () => {
    const [quick, input] = [await warmed(file, source), Buffer.alloc(150_000, '1\n')];
    const seen = (captured) => captured && [captured.run.ending, String(captured.output)];
    const real = seen(await quick.cold(input));
    for (const _ of 'ab') expect(seen(await quick.warm(input))).toEqual(real);
  });
}

for (const [what, tool, file, source] of [
  ['an order that each JVM draws', 'javac', 'Main.java', inJava('System.out.println(java.util.Set.of(1, 2, 3))')],
  ['a timer that outlives solve', 'node', 'a.js', "export const solve = () => (setTimeout(console.log, 9), '')"],
]) {
  onLinux('cc', tool)(`${file} with ${what} gets fresh processes`, async () => {
    expect(await (await warmed(file, source)).warm(Buffer.alloc(0))).toBeUndefined();
  });
}

for (const [what, tool, file, source] of [
  ['hash seeds', 'python3', 'a.py', "print(hash('a'))"],
  ['addresses', 'cc', 'a.c', '#include <stdio.h>\nint main(void) { int here; printf("%p", (void*)&here); }'],
]) {
  onLinux('cc', tool)(`warm runs have many ${what}, if real processes do`, async () => {
    const quick = await warmed(file, source);
    const outputs = async (count, run) => {
      const seen = new Set();
      for (let at = 0; at < count; at++) seen.add(String((await run(Buffer.alloc(0))).output));
      return seen.size;
    };
    expect(await outputs(32, (input) => quick.warm(input))).toBe(await outputs(4, (input) => quick.cold(input)));
  });
}

onLinux('cc', 'python3')('an unseeded random differs from one warm run to the next', async () => {
  const quick = await warmed('a.py', 'import random\nprint(random.random())');
  const [first, second] = await Promise.all([quick.warm(Buffer.alloc(0)), quick.warm(Buffer.alloc(0))]);
  expect(String(first.output)).not.toBe(String(second.output));
});

onLinux('cc', 'python3')(
  "a module of the user's with a standard name is the same warm as in a fresh process",
  async () => {
    const own = folder({ 'statistics.py': "print('mine')" });
    const quick = await warmed('a.py', `import sys\nsys.path.insert(0, ${JSON.stringify(own)})\nimport statistics`);
    for (const run of ['cold', 'warm']) expect(String((await quick[run](Buffer.alloc(0))).output)).toBe('mine\n');
  },
);

onLinux('cc')('a variable with no initial value is not 0 by luck in a warm run', async () => {
  const source =
    '#include <stdio.h>\nint main(void) { volatile int unset[999]; int zeros = 0; for (int at = 0; at < 900; at++) zeros += !unset[at]; printf("%d", zeros); }';
  expect(String((await (await warmed('a.c', source)).warm(Buffer.alloc(0))).output)).toBe('0');
});

/** For each language: a source that prints what it imports, the places that may be, and what such a file holds. */
const IMPORTERS = [
  [
    'cc',
    'a.c',
    '#include <stdio.h>\n#include "u.h"\nint main(void) { printf("%d\\n", U); }',
    ['own/u.h', 'near/u.h', 'far/u.h'],
    (n) => `#define U ${n}\n`,
  ],
  [
    'node',
    'a.ts',
    "import { u } from './u'; console.log(u);",
    ['own/u.ts', 'own/u.js', 'own/u/index.js'],
    (n) => `export const u = ${n};`,
  ],
  [
    'python3',
    'a.py',
    'from u import u\nprint(u)',
    ['own/u/__init__.py', 'own/u.py', 'near/u.py', 'far/u.py'],
    (n) => `u = ${n}\n`,
  ],
];

for (const [tool, file, source, places, content] of IMPORTERS) {
  testWith(tool)(`after any edits around ${file}, the cached build does what a fresh one does`, async () => {
    const [random, root, kept] = [
      new Random(7),
      folder({ [`own/${file}`]: source, [places.at(-1)]: content(0) }),
      new Cache(folder()),
    ];
    const outputWith = async (own) => {
      const program = await builderWith(own)
        .build({ path: join(root, 'own', file), includeFolders: ['near', 'far'].map((name) => join(root, name)) })
        .catch(() => undefined);
      return (
        program &&
        String((await new WarmProgram(await session, { program, limits: LIMITS }).cold(Buffer.alloc(0))).output)
      );
    };
    const outputs = new Set();
    for (let step = 1; step <= 12; step++) {
      const [place, edit] = [random.pick(places), random.pick(['write', 'write', 'remove', 'link', 'damage'])];
      if (edit !== 'damage') rmSync(join(root, place), { force: true });
      if (edit === 'write') write(root, { [place]: content(step) });
      if (edit === 'link') {
        const target = `targets/${step}/${place}`;
        mkdirSync(join(write(root, { [target]: content(step) }), place, '..'), { recursive: true });
        symlinkSync(join(root, target), join(root, place));
      }
      const built =
        edit === 'damage' && step > 1
          ? readdirSync(kept.folder, { recursive: true }).filter((path) => /main(\.cjs|\.py)?$/i.test(path))
          : [];
      for (const path of built) truncateSync(join(kept.folder, path), 5);
      const output = await outputWith(kept);
      expect(output, `step ${step}: ${edit} ${place}`).toBe(await outputWith(new Cache(folder())));
      outputs.add(output);
    }
    expect(outputs.size).toBeGreaterThan(2);
  });
}
