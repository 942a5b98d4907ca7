import { createInterface } from 'node:readline';
import { AbortError } from '@reef/core/errors';
import { shorten } from '@reef/core/shorten';
import { showsDenial, withDenialNote } from './confinement.ts';
import { DAY_MS, describeEnding, type Launchable, type Limits, type PipedRun, type Runner } from './run.ts';

export type WorkerReply<T> = { ok: true; value: T } | { ok: false; error: string };

/** A long-lived program that answers one JSON line with another, under the runner's memory limit. See `serveRequests`. */
export class Worker<Request, Value> {
  private readonly run: PipedRun;
  private readonly ended: Promise<string>;
  private answer?: (reply: WorkerReply<Value>) => void;
  private readonly isConfined: boolean;
  private abort?: AbortError;
  alive = true;

  static async start<Request, Value>(runner: Runner, program: Launchable, memoryMb: number, workFolder?: string) {
    const limits = { timeMs: DAY_MS, memoryMb, outputMb: 1024 };
    return new Worker<Request, Value>(
      await runner.start({ program, limits, workFolder }),
      limits,
      program.confinement !== undefined,
    );
  }

  private constructor(run: PipedRun, limits: Limits, isConfined: boolean) {
    this.isConfined = isConfined;
    this.run = run;
    createInterface({ input: run.stdout }).on('line', (line) => {
      try {
        const reply = JSON.parse(line);
        if (typeof reply.ok !== 'boolean') throw new TypeError();
        this.answer?.(reply);
      } catch {
        this.giveUp('it wrote to standard output directly');
      }
    });
    this.ended = run.done.then(
      (result) => `it ${describeEnding(result, limits)}\n${shorten(result.stderr)}`.trim(),
      (error: Error) => {
        if (error instanceof AbortError) this.abort = error;
        return error.message;
      },
    );
    this.ended.then((error) => this.giveUp(error));
  }

  /** One request at a time. A worker that does not answer in time is ended. */
  async ask(request: Request, timeoutMs: number): Promise<WorkerReply<Value>> {
    const reply = this.alive
      ? await this.exchange(request, timeoutMs)
      : ({ ok: false, error: await this.ended } as const);
    if (this.abort) throw this.abort;
    // The ending of a worker that has died says that already.
    return reply.ok || !this.alive ? reply : { ok: false, error: this.explained(reply.error) };
  }

  /** An error's message, which says so if a denial may be its cause. */
  explained(message: string): string {
    const isDenial = this.isConfined && showsDenial(message);
    return isDenial ? withDenialNote(message) : message;
  }

  async close(): Promise<void> {
    this.giveUp('it was closed');
    await this.ended;
  }

  private async exchange(request: Request, timeoutMs: number): Promise<WorkerReply<Value>> {
    const timer = setTimeout(
      () => this.giveUp(`it did not finish within ${Math.round(timeoutMs / 1000)} s`),
      timeoutMs,
    );
    const reply = await new Promise<WorkerReply<Value>>((resolve) => {
      this.answer = resolve;
      this.run.stdin.write(`${JSON.stringify(request)}\n`);
    });
    clearTimeout(timer);
    return reply;
  }

  private giveUp(error: string): void {
    this.alive = false;
    this.run.stop();
    this.answer?.({ ok: false, error });
  }
}
