import { Console } from 'node:console';
import { EventEmitter } from 'node:events';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Readable, Writable } from 'node:stream';
import { createContext, Script } from 'node:vm';

export interface Ended {
  code: number;
  output: Buffer;
  errors: Buffer;
}

/** The script wants more of a process than a context can stand in for. */
export class Unsupported extends Error {}

const OUTPUT_BYTES = 32 * 2 ** 20;
/** Node reads a file that is its standard input in pieces of this size. */
const CHUNK_BYTES = 64 * 1024;
const PURE_MODULES = /^(node:)?(assert|assert\/strict|buffer|crypto|events|os|path|readline|string_decoder|util)$/;
const STDIN = /^(0|(\.?\/)?dev\/stdin)$/;
const EXIT = Symbol('exit');

/** Runs a CommonJS script in a new context each time, with stand-ins for its streams and its process. */
export function scriptRunner(path: string): (input: Buffer, args: string[]) => Promise<Ended> {
  const script = new Script(`(function (exports, require, module) {${readFileSync(path, 'utf8')}\n})`, {
    filename: path,
  });
  let current: FakeProcess;
  process.on('uncaughtException', (error) => current.fail(error));
  return async (input, args) => {
    current = new FakeProcess(path, input, args);
    await current.run(script);
    if (current.wanted !== undefined) throw new Unsupported(current.wanted);
    return {
      code: current.code ?? 0,
      output: Buffer.concat(current.written[1]),
      errors: Buffer.concat(current.written[2]),
    };
  };
}

class FakeProcess {
  readonly written: Buffer[][] = [[], [], []];
  /** Set once it has ended. */
  code?: number;
  wanted?: string;
  private readonly path: string;
  private readonly input: Buffer;
  private readonly events = new EventEmitter();
  private readonly members;
  private readonly beganMs = performance.now();
  private position = 0;
  private outputBytes = 0;
  private stdin?: Readable;

  constructor(path: string, input: Buffer, args: string[]) {
    this.path = path;
    this.input = input;
    const stream = (fd: number) =>
      new Writable({
        write: (chunk, _encoding, done) => {
          this.write(fd, chunk);
          done();
        },
      });
    const listen = (name: string, listener: () => void) =>
      /^(beforeExit|exit)$/.test(name) ? this.events.once(name, listener) : this.refuse(name);
    this.members = {
      argv: [process.execPath, path, ...args],
      env: { ...process.env },
      platform: process.platform,
      hrtime: process.hrtime,
      nextTick: process.nextTick,
      stdout: stream(1),
      stderr: stream(2),
      exitCode: undefined as number | undefined,
      on: listen,
      once: listen,
      exit: (code?: number) => {
        this.end(code);
        throw EXIT;
      },
    };
    Object.defineProperty(this.members, 'stdin', { get: () => this.openStdin() });
  }

  async run(script: Script): Promise<void> {
    const module = { exports: {} };
    const modules: Record<string, object> = {
      fs: this.only(this.files()),
      process: this.only(this.members),
      module: { syncBuiltinESMExports() {} },
    };
    const require = (name: string) =>
      modules[name.replace(/^node:/, '')] ??
      (PURE_MODULES.test(name) ? createRequire(this.path)(name) : this.refuse(name));
    const console = new Console({ stdout: this.members.stdout, stderr: this.members.stderr, ignoreErrors: false });
    const globals: Record<string, unknown> = {
      process: modules.process,
      console,
      Buffer,
      TextDecoder,
      TextEncoder,
      performance: this.only({ now: () => performance.now() - this.beganMs }),
      structuredClone,
    };
    for (const name of ['setTimeout', 'setInterval', 'setImmediate']) globals[name] = () => this.refuse(name);
    globals.global = createContext(globals);
    for (const step of [
      () =>
        script
          .runInContext(globals)
          .call(module.exports, module.exports, Object.assign(require, { main: module }), module),
      () => this.events.emit('beforeExit'),
      () => this.end(),
    ]) {
      try {
        if (this.code === undefined) step();
      } catch (error) {
        this.fail(error);
      }
      // With no timers, a script has nothing left to wait for once its promises and streams have settled.
      await new Promise(setImmediate);
    }
  }

  fail(error: unknown): void {
    if (error !== EXIT) this.write(2, `${(error as Error)?.stack ?? error}\n`);
    this.code ??= 1;
  }

  private end(code?: number): void {
    this.events.emit('exit', code ?? 0);
    this.code ??= Number(code ?? this.members.exitCode ?? 0) & 255;
  }

  private files() {
    const isStdin = (file: unknown) => STDIN.test(String(file));
    const write = (fd: number, data: string | Buffer, ...more: unknown[]) =>
      (fd === 1 || fd === 2) && more.length === 0 ? this.write(fd, data) : this.refuse('writing');
    return {
      readFileSync: (file: unknown, options?: BufferEncoding | { encoding?: BufferEncoding }) => {
        if (!isStdin(file)) return readFileSync(file as string, options);
        const bytes = Buffer.from(this.input.subarray(file === 0 ? this.position : 0));
        if (file === 0) this.position = this.input.length;
        const encoding = typeof options === 'string' ? options : options?.encoding;
        return encoding ? bytes.toString(encoding) : bytes;
      },
      readSync: (fd: number, into: Uint8Array, offset = 0, length = into.length, position: number | null = null) => {
        if (fd !== 0 || typeof offset !== 'number') this.refuse('reading');
        const from = position ?? this.position;
        const count = this.input.copy(into, offset, from, from + length);
        if (position === null) this.position += count;
        return count;
      },
      fstatSync: (fd: number) => ({ size: fd === 0 ? this.input.length : this.outputBytes, isFile: () => true }),
      writeSync: write,
      writeFileSync: write,
      openSync: () => this.refuse('openSync'),
      readFile: () => this.refuse('readFile'),
      createReadStream: () => this.refuse('createReadStream'),
    };
  }

  private openStdin(): Readable {
    this.stdin ??= Object.assign(
      new Readable({
        read: () => {
          const chunk = Buffer.from(this.input.subarray(this.position, this.position + CHUNK_BYTES));
          this.position += chunk.length;
          queueMicrotask(() => this.stdin?.push(chunk.length > 0 ? chunk : null));
        },
      }),
      { fd: 0 },
    );
    return this.stdin;
  }

  private write(fd: number, data: string | Buffer): number {
    const bytes = Buffer.from(data);
    if (this.code === undefined) this.written[fd].push(bytes);
    if (fd === 1) this.outputBytes += bytes.length;
    return this.outputBytes > OUTPUT_BYTES ? process.exit(1) : bytes.length;
  }

  /** An object that has these members, and notices a use of any other. */
  private only(members: object): object {
    const get = (_target: object, name: string | symbol) =>
      name in members || typeof name === 'symbol' || name === '__esModule'
        ? Reflect.get(members, name)
        : this.refuse(name);
    return new Proxy(members, { get });
  }

  private refuse(what: string): never {
    this.wanted = what;
    throw new Unsupported(what);
  }
}
