import type { Contestant } from '../judge/case-judge.ts';
import { nodeWorker } from '../language/script/node-worker.ts';
import type { Runner } from '../process/run.ts';
import { Worker } from '../process/worker.ts';
import type { SolveRequest, SolveResult } from './worker-main.ts';

const LOAD_LIMIT_MS = 10_000;

/** A solver's `solve` in a worker, which saves a process for each input. What it says is a hint, never a verdict. */
export class WarmSolver {
  private readonly worker: Worker<SolveRequest, SolveResult[]>;
  private readonly timeLimitMs: number;
  private readonly expected = new Map<string, Promise<SolveResult | undefined>>();
  private queue: Promise<SolveResult[]> = Promise.resolve([]);

  /** Nothing for a solver that cannot be run this way. */
  static async start(runner: Runner, { program, limits }: Contestant): Promise<WarmSolver | undefined> {
    if (program.modulePath === undefined) return undefined;
    const worker = await Worker.start<SolveRequest, SolveResult[]>(
      runner,
      nodeWorker('solve-worker.js', program),
      limits.memoryMb,
    );
    if ((await worker.ask({ load: program.modulePath }, LOAD_LIMIT_MS)).ok)
      return new WarmSolver(worker, limits.timeMs);
    await worker.close();
    return undefined;
  }

  private constructor(worker: Worker<SolveRequest, SolveResult[]>, timeLimitMs: number) {
    this.worker = worker;
    this.timeLimitMs = timeLimitMs;
  }

  /**
   * The output, or `threw`. Nothing if a real process must decide: when the call was slow enough that a cold start
   * might pass the limit, and for good once the worker has been lost to an endless loop or runaway memory.
   */
  async solve(input: string): Promise<Buffer | 'threw' | undefined> {
    const early = this.expected.get(input);
    this.expected.delete(input);
    const result = (await early) ?? (await this.send([input]))[0];
    if (result === undefined) return undefined;
    if ('threw' in result) return 'threw';
    return result.ms < this.timeLimitMs / 3 ? Buffer.from(result.output) : undefined;
  }

  /** Starts on inputs that `solve` will be asked for, in one round trip. */
  expect(inputs: string[]): void {
    const fresh = [...new Set(inputs)].filter((input) => !this.expected.has(input));
    if (fresh.length === 0 || !this.worker.alive) return;
    const results = this.send(fresh);
    for (const [at, input] of fresh.entries())
      this.expected.set(
        input,
        results.then((all) => all[at]),
      );
  }

  get alive(): boolean {
    return this.worker.alive;
  }

  close(): Promise<void> {
    return this.worker.close();
  }

  private send(inputs: string[]): Promise<SolveResult[]> {
    this.queue = this.queue.then(async () => {
      const reply = await this.worker.ask({ inputs }, this.timeLimitMs + 1000);
      return reply.ok ? reply.value : [];
    });
    return this.queue;
  }
}
