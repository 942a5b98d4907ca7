import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { isFile } from '@reef/core/paths';
import { type Launchable, timeOf } from '@reef/runner/run';
import type { BuildJob } from '../adapter.ts';
import type { Sample, Sampled, Sampler } from '../sampler.ts';

const SAMPLES = 'samples.txt';
/** These two are those of runtime/profile/sampler.py. */
const INTERVAL_MS = 2;
const CHECKPOINT = 1_000_000;
/** Time that no sample accounts for is only put down to the last line if it is more than a start-up can take. */
const STUCK_MS = 300;

export async function pythonSampler({ language, source }: BuildJob, cold: Launchable): Promise<Sampler> {
  if (language.name === 'pypy')
    throw new ReefError(
      'Reef cannot profile under PyPy. Give the file the extension .py, to profile it under CPython.',
    );
  return {
    stopsProgram: true,
    launchable: (folder, limitMs) => ({
      ...cold,
      env: { ...cold.env, REEF_SAMPLES: [join(folder, SAMPLES), limitMs].join('\x1f') },
    }),
    async read(folder, run) {
      const path = join(folder, SAMPLES);
      return samplesIn(isFile(path) ? readFileSync(path, 'utf8') : '', source.path, timeOf(run));
    },
  };
}

/** The samples, which faulthandler's traceback follows if the time was up. */
export function samplesIn(text: string, ownPath: string, runMs: number): Sampled {
  const [taken, traceback] = text.split(/^Timeout \(/m);
  const samples: Sample[] = [...taken.matchAll(/^([\d.]+) (\d+) (.+)$/gm)].map(([, seconds, line, path]) => ({
    place: { path, line: Number(line) },
    weight: (Number(seconds) * 1000) / INTERVAL_MS,
  }));
  const unseenMs = runMs - INTERVAL_MS * samples.reduce((sum, { weight }) => sum + weight, 0);
  // faulthandler escapes all but ASCII.
  const ending = /[ -~]*$/.exec(ownPath)?.[0] ?? '';
  const frame = [...(traceback ?? '').matchAll(/File "(.*)", line (\d+)/g)].find(([, path]) => path.endsWith(ending));
  if (frame && unseenMs > STUCK_MS)
    samples.push({ place: { path: ownPath, line: Number(frame[2]) % CHECKPOINT }, weight: unseenMs / INTERVAL_MS });
  return { samples, wasStopped: traceback !== undefined };
}
