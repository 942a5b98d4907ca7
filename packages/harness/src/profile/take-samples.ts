import { join } from 'node:path';
import { removeQuietly } from '@reef/core/scratch';
import type { Sample, Sampler } from '@reef/languages/sampler';
import type { Case } from '@reef/problem/case-spec';
import { cleanFile } from '@reef/problem/clean-text';
import { allowing } from '@reef/runner/confinement';
import { type Limits, type Run, succeeded } from '@reef/runner/run';
import type { BuiltSolver } from '../judge/built-solver.ts';
import { HELPER_LIMITS } from '../judge/limits.ts';
import type { Session } from '../judge/session.ts';

/** With this many samples, a share is known within about 5 points. */
const ENOUGH_SAMPLES = 400;
/** What a sampler that stops its program may take to start, and to save its samples. */
const GRACE_MS = 5000;
/** No run is begun with less time than this. */
const LEAST_RUN_MS = 50;

export interface Sampling {
  samples: Sample[];
  runs: number;
  /** The first run, and the limits that it had. */
  run: Run;
  limits: Limits;
  wasStopped: boolean;
}

/** Runs the program under its sampler, again and again until there are enough samples or the time is up. */
export async function takeSamples(
  { runner, context }: Session,
  { program, limits: own }: BuiltSolver,
  sampler: Sampler,
  { inputPath, rules }: Case,
  budgetMs: number,
): Promise<Sampling> {
  const stdinPath = cleanFile(inputPath, join(context.scratch.folder(), 'input')).path;
  const runOnce = async (limitMs: number) => {
    const [folder, outputFolder] = [context.scratch.folder(), context.scratch.folder()];
    const wallMs = limitMs + (sampler.stopsProgram ? GRACE_MS : 0);
    // A sampler takes memory, and its threads take CPU time.
    const limits = { timeMs: 4 * wallMs, wallMs, memoryMb: 2 * own.memoryMb + 512, outputMb: HELPER_LIMITS.outputMb };
    const run = await runner.run({
      program: allowing({ ...program, ...sampler.launchable(folder, limitMs) }, { writes: [folder] }),
      args: rules?.args,
      limits,
      stdinPath,
      stdoutPath: join(outputFolder, 'output'),
    });
    removeQuietly(outputFolder);
    const { samples, wasStopped } = await sampler.read(folder, run);
    // The program can write to its samples, and Reef prints the files that they name.
    return {
      run,
      limits,
      wasStopped,
      samples: samples.filter(({ place }) => !place || program.dependencies.includes(place.path)),
    };
  };

  const end = performance.now() + budgetMs;
  const first = await runOnce(budgetMs);
  let { samples } = first;
  let runs = 1;
  const mayRepeat = succeeded(first.run) && !first.wasStopped;
  // A run that the end of the time would cut short would count its start too often.
  const fitsAgain = () => end - performance.now() > Math.max(first.run.wallMs, LEAST_RUN_MS);
  while (mayRepeat && weightOf(samples) < ENOUGH_SAMPLES && fitsAgain()) {
    const next = await runOnce(budgetMs);
    samples = samples.concat(next.samples);
    runs++;
  }
  return { ...first, samples, runs };
}

export function weightOf(samples: Sample[]): number {
  return samples.reduce((sum, { weight }) => sum + weight, 0);
}
