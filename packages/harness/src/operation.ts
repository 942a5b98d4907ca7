import { setImmediate as nextTurn } from 'node:timers/promises';
import { Context, type Env } from '@reef/core/context';
import { AbortError } from '@reef/core/errors';
import { Workspaces } from '@reef/problem/workspace';
import type { SandboxMode } from '@reef/results/doctor-document';
import type { Progress, ReefEvent, Task } from './events.ts';

/** Clean text from a file, or from standard input for "-". `what` names it in a prompt. */
export type ReadInput = (path: string, what: string) => Promise<Buffer>;

/** One call of an engine. It owns all that the call opens or starts, and nothing of it outlives `close`. */
export class Operation {
  readonly context: Context;
  readonly workspaces: Workspaces;
  private readonly controller = new AbortController();
  private onEvent?: (event: ReefEvent) => void;
  /** How long each piece of work in `withWindUp` may go on after an abort. */
  private readonly windUps = new Set<{ ms: number }>();
  private windUpTimer?: NodeJS.Timeout;

  constructor(cwd: string, env: Env, onEvent?: (event: ReefEvent) => void, sandbox?: SandboxMode) {
    this.context = new Context(cwd, env, sandbox ? ['--sandbox', sandbox] : []);
    this.workspaces = new Workspaces(this.context, sandbox);
    this.onEvent = onEvent;
  }

  get signal(): AbortSignal {
    return this.controller.signal;
  }

  emit(event: ReefEvent): void {
    this.onEvent?.(event);
  }

  warn(...messages: string[]): void {
    for (const message of messages) this.emit({ type: 'warning', message });
  }

  /** The function that reports a task's progress. */
  progressOf(task: Task): (progress: Progress) => void {
    return (progress) => this.emit({ type: 'progress', task, progress });
  }

  /** Lets an abort through, between steps that never wait for anything. */
  async checkpoint(): Promise<void> {
    await nextTurn();
    if (this.signal.aborted) throw new AbortError();
  }

  /** Lets programs run for up to `ms` after an abort, so that work which is nearly done is not lost. */
  async withWindUp<T>(ms: number, work: () => Promise<T>): Promise<T> {
    const windUp = { ms };
    this.windUps.add(windUp);
    try {
      return await work();
    } finally {
      this.windUps.delete(windUp);
      if (this.signal.aborted && this.windUps.size === 0) this.context.stop();
    }
  }

  readonly abort = (): void => {
    if (this.signal.aborted) return;
    this.controller.abort();
    const windUpMs = Math.max(0, ...[...this.windUps].map(({ ms }) => ms));
    if (windUpMs === 0) this.context.stop();
    else this.windUpTimer = setTimeout(() => this.context.stop(), windUpMs);
  };

  /** Aborts with no time to wind up. */
  stop(): void {
    this.abort();
    this.context.stop();
  }

  async close(): Promise<void> {
    this.onEvent = undefined;
    this.stop();
    clearTimeout(this.windUpTimer);
    await this.context.close();
    this.workspaces.close();
  }
}
