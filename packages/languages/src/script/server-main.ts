// A server of warm runs (see runner/src/warm-server.ts), for a module's `solve` or for a whole script.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { compileFunction } from 'node:vm';
import { loadModule } from '@reef/runner/load-module';
import { type Ended, scriptRunner, Unsupported } from './fake-process.ts';

const ERROR_BYTES = 4096;
/** Replies wait for each other only this long, so that each run's own time limit can be kept. */
const BATCH_MS = 2;
/** How much time may go to calls that give a module fresh variables: this much at first, and this share afterwards. */
const FRESH_START_MS = 50;
const FRESH_SHARE = 0.1;

type Solve = (input: string) => unknown;
type Runs = (input: Buffer, args: string[]) => Ended | Promise<Ended>;

const [mode, path] = process.argv.slice(2);
const send = process.stdout.write.bind(process.stdout);
const run = mode === 'module' ? await moduleRunner() : scriptRunner(path);
let rest: Buffer = Buffer.alloc(0);
for await (const chunk of process.stdin) {
  rest = Buffer.concat([rest, chunk]);
  const replies: Buffer[] = [];
  let sentAt = performance.now();
  for (let start = rest.indexOf(10) + 1; start > 0; start = rest.indexOf(10) + 1) {
    const [wordBytes, inputBytes] = rest.toString('latin1', 0, start).split(' ').map(Number);
    const end = start + wordBytes + inputBytes;
    if (end > rest.length) break;
    const args = rest
      .toString('utf8', start, start + wordBytes)
      .split('\0')
      .slice(0, -1);
    const began = performance.now();
    const ended = await Promise.resolve(run(rest.subarray(start + wordBytes, end), args)).catch((error) => {
      if (error instanceof Unsupported) process.exit(1);
      throw error;
    });
    const now = performance.now();
    const errors = ended.errors.subarray(0, ERROR_BYTES);
    replies.push(
      Buffer.from(`${ended.code} ${Math.round((now - began) * 1000)} 0 ${ended.output.length} ${errors.length}\n`),
      ended.output,
      errors,
    );
    rest = rest.subarray(end);
    if (now - sentAt < BATCH_MS) continue;
    send(Buffer.concat(replies.splice(0)));
    sentAt = now;
  }
  if (replies.length > 0) send(Buffer.concat(replies));
}

/** A call needs no new context, which is what makes this the quickest way. */
async function moduleRunner(): Promise<Runs> {
  let printed = '';
  process.stdout.write = (text: string | Uint8Array) => {
    printed += Buffer.from(text).toString();
    return true;
  };
  const loaded = await loadModule(path);
  if (typeof loaded.solve !== 'function' || printed !== '') process.exit(1);
  const solve = withFreshVariables(loaded.solve as Solve);
  const errors = Buffer.alloc(0);
  return async (input, args) => {
    if (args.length > 0) process.argv = [process.execPath, path, ...args];
    printed = '';
    process.exitCode = 0;
    try {
      const output = await solve(input.toString());
      // A real process would wait for its timers, which may print or throw.
      if (process.getActiveResourcesInfo().some((name) => name === 'Timeout' || name === 'Immediate')) process.exit(1);
      return {
        code: typeof output === 'string' ? Number(process.exitCode) : 1,
        output: Buffer.from(printed + output),
        errors,
      };
    } catch {
      return { code: 1, output: errors, errors };
    }
  };
}

/**
 * A `solve` that evaluates the module anew, as a real process would. That spoils the optimiser's work, so calls beyond
 * a share of the time go to `lasting`, whose variables keep their values. Node can evaluate an ES module only once.
 */
function withFreshVariables(lasting: Solve): Solve {
  if (!path.endsWith('.cjs')) return lasting;
  const body = compileFunction(readFileSync(path, 'utf8'), ['exports', 'require', 'module'], { filename: path });
  const require = createRequire(path);
  let spentMs = 0;
  return (input) => {
    const began = performance.now();
    if (spentMs > FRESH_START_MS + FRESH_SHARE * began) return lasting(input);
    try {
      const module = { exports: {} as { solve: Solve } };
      body.call(module.exports, module.exports, require, module);
      return module.exports.solve(input);
    } finally {
      spentMs += performance.now() - began;
    }
  };
}
