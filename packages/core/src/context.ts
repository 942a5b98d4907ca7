import { homedir, tmpdir } from 'node:os';
import { delimiter, resolve } from 'node:path';
import { AbortError, messageOf, ReefError } from './errors.ts';
import { shownPath } from './paths.ts';
import { Scratch } from './scratch.ts';

export type Env = Readonly<Record<string, string | undefined>>;

const WINDOWS = process.platform === 'win32';

/**
 * The surroundings of one operation: the user's folder and environment, scratch space, and all that it has running.
 * The engine asks a context for these, and never the process, so that several engines can share one process.
 */
export class Context {
  readonly cwd: string;
  /** On Windows, where names have no letter case, they are all in capitals. */
  readonly env: Env;
  readonly scratch: Scratch;
  /** Flags that every command which Reef prints must repeat. */
  standingFlags: string[];
  private readonly running = new Map<Promise<unknown>, (() => void) | undefined>();
  private isStopped = false;

  constructor(cwd: string, env: Env, standingFlags: string[] = []) {
    this.standingFlags = standingFlags;
    this.cwd = cwd;
    this.env = WINDOWS
      ? Object.fromEntries(Object.entries(env).map(([name, value]) => [name.toUpperCase(), value]))
      : env;
    const { TMPDIR, TMP, TEMP } = this.env;
    this.scratch = new Scratch(this.resolve((WINDOWS ? TEMP || TMP : TMPDIR || TMP || TEMP) || tmpdir()));
  }

  get homeFolder(): string {
    return (WINDOWS ? this.env.USERPROFILE : this.env.HOME) || homedir();
  }

  /** A path that the user gave, made absolute. An empty one stays empty, since it names nothing. */
  resolve(path: string): string {
    return path && resolve(this.cwd, path);
  }

  /** The folders in a variable such as PATH, made absolute. */
  foldersIn(variable: string): string[] {
    return (this.env[variable] ?? '').split(delimiter).flatMap((folder) => this.resolve(folder) || []);
  }

  /** A path as the user should see it: short if it is below their folder. */
  readonly show = (path: string): string => shownPath(this.cwd, path);

  /** An error's message, with its paths as the user should see them. */
  messageOf(error: unknown): string {
    return error instanceof ReefError ? error.describe(this.show) : messageOf(error);
  }

  /** Takes charge of work that has begun. Stopping the context calls `stop`, and closing it waits for `ended`. */
  own<T>(ended: Promise<T>, stop?: () => void): Promise<T> {
    const forget = () => this.running.delete(ended);
    this.running.set(ended, stop);
    ended.then(forget, forget);
    if (this.isStopped) stop?.();
    return ended;
  }

  /** Whatever starts a program calls this before and after, so that a stopped run is never taken for a result. */
  throwIfStopped(): void {
    if (this.isStopped) throw new AbortError();
  }

  /** Ends every running program, and refuses new ones. */
  stop(): void {
    if (this.isStopped) return;
    this.isStopped = true;
    for (const stop of this.running.values()) stop?.();
  }

  /** Stops, waits until everything has ended, and removes the scratch space. */
  async close(): Promise<void> {
    this.stop();
    while (this.running.size > 0) await Promise.allSettled(this.running.keys());
    this.scratch.remove();
  }
}
