// What the command tests share: scratch folders, the real command, and skipping by name.
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import which from 'which';

export const CHECKOUT = join(fileURLToPath(import.meta.url), '../../../..');
export const REEF = join(CHECKOUT, 'dist/reef.js');

export const SUM = `exports.solve = (input) => input.trim().split(/\\s+/).reduce((sum, word) => sum + Number(word), 0) + '\\n';\n`;
export const ONE_CASE = { 'cases/1.in': '1 2\n', 'cases/1.out': '3\n' };

export function write(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(
      join(root, path),
      typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
  }
  return root;
}

export const folder = (files = {}) => write(mkdtempSync(join(process.env.REEF_TEST_ROOT, 'p')), files);
export const under = (prefix, files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${prefix}/${path}`, content]));
export const workspace = (files = {}) => folder({ 'reef.config.json': { version: 1 }, ...files });
export const read = (...parts) => readFileSync(join(...parts), 'utf8');

/** Every file below a folder, by path. */
export function snapshot(root) {
  const paths = readdirSync(root, { recursive: true }).filter((path) =>
    statSync(join(root, path), { throwIfNoEntry: false })?.isFile(),
  );
  return Object.fromEntries(paths.sort().map((path) => [path, read(root, path)]));
}

/** A workspace with copies of this repository's problems. */
export function workspaceWith(...ids) {
  const root = workspace();
  for (const id of ids) {
    cpSync(join(CHECKOUT, 'problems', id), join(root, 'problems', id), {
      recursive: true,
      filter: (path) => !/node_modules$|\.reef$|\.turbo$/.test(path),
    });
  }
  return root;
}

/** For a command that downloads. Node reads these certificates at every start, which can triple its start-up time. */
export const ONLINE = { NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS };

/** The caller's own npm, turbo and CI settings stay out. */
export function environment(extra = {}) {
  const kept = Object.entries(process.env).filter(
    ([name]) => !/^(REEF_|GITHUB_|TURBO_|npm_(package|lifecycle)|INIT_CWD|FORCE_COLOR|NODE_EXTRA_CA|CI$)/.test(name),
  );
  return { ...Object.fromEntries(kept), REEF_CACHE_DIR: join(process.env.REEF_TEST_ROOT, 'cache'), ...extra };
}

export function run(cwd, program, args, { env, ...options } = {}) {
  const stdin = 'input' in options ? {} : { stdin: 'ignore' };
  return execa(program, args, {
    cwd,
    env: environment(env),
    extendEnv: false,
    reject: false,
    all: true,
    timeout: 100_000,
    ...stdin,
    ...options,
  });
}

export const reef = (cwd, args, options) => run(cwd, process.execPath, [REEF, ...args], options);

/** Pastes a command that Reef printed into a shell. */
export const runPrinted = (cwd, command) =>
  run(cwd, 'sh', ['-c', `reef() { "$NODE" "$REEF" "$@"; }; ${command}`], { env: { NODE: process.execPath, REEF } });

export async function reefJson(cwd, args, options) {
  const result = await reef(cwd, [...args, '--json'], options);
  return { ...JSON.parse(result.stdout), exitCode: result.exitCode, stderr: result.stderr };
}

/** Judges a problem made of these files. `verdicts` and `cells` are by solver, for its first case. */
export async function judge(files, args = [], options = {}) {
  const root = folder(files);
  const document = await reefJson(root, ['test', '.', ...args], options);
  const cells = Object.fromEntries((document.results ?? []).toReversed().map((cell) => [cell.solver, cell]));
  return {
    ...document,
    root,
    cells,
    verdicts: Object.fromEntries(Object.entries(cells).map(([name, { verdict }]) => [name, verdict])),
  };
}

export const git = (cwd, ...args) =>
  execa('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false', ...args], {
    cwd,
  });

export async function commitAll(cwd) {
  await git(cwd, 'init', '--quiet');
  await git(cwd, 'add', '--all');
  await git(cwd, 'commit', '--quiet', '--message', 'Save');
}

const TOOLS = {
  cc: ['cc', 'gcc', 'clang'],
  'g++': ['g++', 'clang++'],
  chromium: [process.env.CHROMIUM, 'chromium', 'chromium-browser', 'google-chrome'],
};
export const toolPath = (tool) =>
  (TOOLS[tool] ?? [tool]).map((name) => name && which.sync(name, { nothrow: true })).find(Boolean) ?? undefined;

/** `test`, skipped by name where a tool is missing. With REEF_NO_SKIPS set, as in CI, it fails instead. */
export function testWith(...tools) {
  const missing = tools.filter((tool) => toolPath(tool) === undefined).join(' and ');
  if (missing === '') return test;
  return (name) =>
    test.skipIf(!process.env.REEF_NO_SKIPS)(`${name} (needs ${missing})`, () => {
      throw new Error(`${missing} is not installed`);
    });
}

export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // A killed process that nothing has reaped yet still has its id.
    return process.platform !== 'linux' || !/\) Z /.test(read(`/proc/${pid}/stat`));
  } catch {
    return false;
  }
}

/** Collects a running command's output, for `expect.poll`. */
export function outputOf(child) {
  let text = '';
  child.all.on('data', (chunk) => {
    text += chunk;
  });
  return () => text;
}

export const PATIENT = { timeout: 30_000, interval: 20 };

/** Runs reef in a real terminal. `press` sends keys by tmux's names, and waits for some text on the screen. */
export async function inTerminal(cwd, args, use) {
  const socket = join(folder(), 'tmux');
  const tmux = async (...words) => (await run(cwd, 'tmux', ['-S', socket, ...words])).stdout;
  await tmux('new-session', '-d', '-x', '100', '-y', '30', process.execPath, REEF, ...args);
  const press = async (keys, shown) => {
    await tmux('send-keys', ...keys);
    await expect.poll(() => tmux('capture-pane', '-p'), PATIENT).toContain(shown);
  };
  try {
    await use(press);
    await expect.poll(() => tmux('list-sessions'), PATIENT).toBe('');
  } finally {
    await tmux('kill-server');
  }
}

/** A C program that does `body` and prints `result`, with the input's first number in `n` and the sum of the rest in `sum`. */
export const inC = (result, body = '') =>
  `#include <stdio.h>\nint main(void) { long long n = 0, x, sum = 0; if (scanf("%lld", &n)) while (scanf("%lld", &x) == 1) sum += x; ${body}; printf("%lld\\n", (long long)(${result})); }\n`;

/** A C generator whose `body` has the seed in `seed`. */
export const generatorInC = (body) =>
  `#include <stdio.h>\n#include <stdlib.h>\nint main(int count, char** words) { int seed = atoi(words[1]); srand(seed); ${body}; }\n`;

/** An input.ts, in which everything that Reef exports is `r`'s. */
export const described = (fields) => `import * as r from '@reef/harness'; export default r.record()${fields};`;
