import { Context } from '@reef/core/context';
import { expect, test } from 'vitest';
import { cleanEnvironment, describeEnding, succeeded } from './run.ts';

const cleaned = (env, program = {}) => cleanEnvironment(new Context('/', env), '/run', program);
const exit = (code) => ({ kind: 'exit', code });
const signal = (name) => ({ kind: 'signal', signal: name });
const limits = { timeMs: 1500, memoryMb: 256, outputMb: 8 };

test('a program inherits only what it needs to start, and is at home in its own folder', () => {
  const needed = { PATH: '/bin', LD_LIBRARY_PATH: '/lib', ASAN_OPTIONS: 'a', UBSAN_OPTIONS: 'b' };
  const own = { HOME: '/home/ann', TMPDIR: '/var/tmp', LANG: 'ko_KR.EUC-KR', LC_ALL: 'C', TSAN_OPTIONS: '' };
  expect(cleaned({ ...needed, ...own, NODE_OPTIONS: '--inspect', FORCE_COLOR: '1', HTTP_PROXY: 'p' })).toStrictEqual({
    ...needed,
    HOME: '/run',
    TMPDIR: '/run',
    LANG: expect.stringMatching(/^(C|en_US)\.UTF-8$/),
  });
});

test("Windows' temporary folder is the program's own too", () => {
  expect(cleaned({ SYSTEMROOT: 'C:\\Windows', TEMP: 'C:\\Temp' })).toMatchObject({
    SYSTEMROOT: 'C:\\Windows',
    TEMP: '/run',
    TMP: '/run',
  });
});

test("a program's own variables come before all others", () => {
  const env = { ASAN_OPTIONS: 'own', HOME: '/own', REEF_SERVE: '1' };
  expect(cleaned({ ASAN_OPTIONS: 'inherited' }, { env })).toMatchObject(env);
});

test.each([
  ['used more than 1500 ms of CPU time', { exceeded: 'cpu' }],
  ['used more than 256 MB of memory', { exceeded: 'memory', ending: signal('SIGABRT') }],
  ['wrote more than 8 MB', { exceeded: 'output', ending: exit(0) }],
  ['ran for more than 1500 ms of wall time', { exceeded: 'wall', cpuMs: null }],
  ['was still asleep or waiting after 4000 ms', { exceeded: 'wall', cpuMs: 0 }],
  ['was killed by SIGSEGV (bad memory access or stack overflow)', { ending: signal('SIGSEGV') }],
  ['was killed by SIGFPE (division by zero)', { ending: signal('SIGFPE') }],
  ['was killed by SIGKILL', {}],
  ['was killed by a stack overflow', { ending: exit(3221225725) }],
  ['was killed by an access violation (bad memory access)', { ending: exit(-1073741819) }],
  ['ended with exit code 3', { ending: exit(3) }],
  ['was stopped', { ending: { kind: 'stopped' } }],
])('a program that %s is said to, and has not succeeded', (sentence, facts) => {
  const run = { ending: signal('SIGKILL'), exceeded: null, cpuMs: 5, ...facts };
  expect([describeEnding(run, limits), succeeded(run)]).toEqual([sentence, false]);
});

test('a wall limit that is given replaces the one that follows from the time limit', () => {
  const run = { ending: signal('SIGKILL'), exceeded: 'wall', cpuMs: 0 };
  expect(describeEnding(run, { ...limits, wallMs: 700 })).toBe('was still asleep or waiting after 700 ms');
});

test('a program that exits with 0 within its limits has succeeded', () => {
  expect(succeeded({ ending: exit(0), exceeded: null })).toBe(true);
});
