import { availableParallelism } from 'node:os';
import type { Program } from '@reef/languages/program';
import { nodeWorker } from '@reef/languages/script/node-worker';
import { allowing } from '@reef/runner/confinement';
import type { Runner } from '@reef/runner/run';
import { Worker, type WorkerReply } from '@reef/runner/worker';
import { pMapSettled } from 'p-map';
import { SolverFailure } from './race.ts';
import type { BenchRequest, Subject } from './worker-main.ts';

const ANSWER_LIMIT_MS = 60_000;
const MEMORY_LIMIT_MB = 4096;
/** On a busy machine, optimising in the background may end long after the warm-up, and in the other's turn. */
const FLAGS = ['--no-concurrent-recompilation'];

export interface WorkerEntry {
  program: Program;
  loop?: Subject['loop'];
  agreeOn?: string;
  /** Gets a solver's warm outputs, and returns what is wrong with them. */
  verify?(outputs: string[]): Promise<string | undefined>;
}

export interface WorkerRoundOptions {
  inputPaths: string[];
  warmUpMs: number;
  /** For each solver. */
  samplingMs: number;
  /** A turn is two samples of each solver. */
  leastTurns?: number;
}

/** A round of a race: a fresh, warmed-up process for each solver, sampled in turns with only one running at a time. */
export async function workerRound(
  runner: Runner,
  entries: Map<string, WorkerEntry>,
  order: string[],
  { inputPaths, warmUpMs, samplingMs, leastTurns = 1 }: WorkerRoundOptions,
): Promise<Map<string, number[]>> {
  const workers = new Map<string, Worker<BenchRequest, unknown>>();
  const ask = async (name: string, request: BenchRequest) => {
    const reply = await (workers.get(name) as Worker<BenchRequest, unknown>).ask(request, ANSWER_LIMIT_MS);
    if (reply.ok) return reply.value;
    throw new SolverFailure(name, reply.error);
  };
  try {
    // Every start is awaited, so that no worker is left to disturb a later round.
    const started = await pMapSettled(
      order,
      async (name) => {
        const { program, loop } = entries.get(name) as WorkerEntry;
        workers.set(name, await startWorker(runner, program, inputPaths, FLAGS));
        await ask(name, { load: { modulePath: program.modulePath as string, loop }, inputPaths, warmUpMs });
      },
      { concurrency: availableParallelism() },
    );
    for (const start of started) if (start.status === 'rejected') throw start.reason;
    const verifyAll = async () => {
      for (const name of order) {
        const verify = entries.get(name)?.verify;
        const fault = verify && (await verify((await ask(name, 'outputs')) as string[]));
        if (fault !== undefined) throw new SolverFailure(name, fault);
      }
    };
    await verifyAll();
    // The first sample only warms benchmark.js up.
    for (const name of order) await ask(name, 'sample');
    const samples = new Map(order.map((name): [string, number[]] => [name, []]));
    const end = performance.now() + samplingMs * order.length;
    for (let turn = 0; turn < leastTurns || performance.now() < end; turn++) {
      for (const name of [...order, ...order.toReversed()])
        samples.get(name)?.push((await ask(name, 'sample')) as number);
    }
    await verifyAll();
    return samples;
  } finally {
    await Promise.all([...workers.values()].map((worker) => worker.close()));
  }
}

/** Whether warm calls of this solver would be timed on results that it has kept. */
export async function livesOnKeptResults(runner: Runner, program: Program, inputPaths: string[]): Promise<boolean> {
  const reply = await askOnce<boolean>(
    runner,
    program,
    { repeats: program.modulePath as string, inputPaths },
    inputPaths,
  );
  return reply.ok && reply.value;
}

/** One request, in a worker that is started for it. */
export async function askOnce<Value>(
  runner: Runner,
  program: Program,
  request: BenchRequest,
  inputPaths: string[] = [],
): Promise<WorkerReply<Value>> {
  const worker = await startWorker<Value>(runner, program, inputPaths);
  return worker.ask(request, ANSWER_LIMIT_MS).finally(() => worker.close());
}

function startWorker<Value>(runner: Runner, program: Program, inputPaths: string[], flags?: string[]) {
  const worker = nodeWorker('bench-worker.js', allowing(program, { reads: inputPaths }), flags);
  return Worker.start<BenchRequest, Value>(runner, worker, MEMORY_LIMIT_MB);
}
