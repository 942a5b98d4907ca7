import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { isFile } from '@reef/core/paths';
import { allowing } from '@reef/runner/confinement';
import type { Launchable } from '@reef/runner/run';
import { runCompilerTool } from '@reef/runner/run-tool';
import type { BuildJob } from '../adapter.ts';
import type { Sample, Sampler } from '../sampler.ts';
import { buildRuntimeClass, CLASS_WORDS } from './runtime-classes.ts';

/** These copy whole arrays, which only a pause can see. A thread pauses as it leaves a method that is not inlined. */
const COPYING_METHODS = [
  ...['fastRemove', 'add', 'addAll'].map((name) => `java.util.ArrayList::${name}`),
  ...['copyOf', 'copyOfRange', 'fill'].map((name) => `java.util.Arrays::${name}`),
  ...['insert', 'delete', 'deleteCharAt'].map((name) => `java.lang.AbstractStringBuilder::${name}`),
  'java.lang.StringConcatHelper::newString',
];
const FLAGS = [
  '-XX:CompileCommand=quiet',
  ...COPYING_METHODS.map((method) => `-XX:CompileCommand=dontinline,${method}`),
  // Without these, a sample names the nearest point at which the thread could have been paused.
  ...['-XX:+UnlockDiagnosticVMOptions', '-XX:+DebugNonSafepoints'],
  // A loop over an int can otherwise not be interrupted when the time is up.
  ...['-XX:+UseCountedLoopSafepoints', '-XX:LoopStripMiningIter=1000'],
];
/** These two are those of runtime/profile/ReefSampler.java. */
const INTERVAL_MS = 2;
const PAUSE_INTERVAL_MS = 20;

/** `ownPath` gives the user's file that holds a class, and nothing for one of Reef's or of a library. */
export async function javaSampler(
  job: BuildJob,
  cold: Launchable,
  { classes, mainClass }: { classes: string; mainClass: string },
  ownPath: (className: string) => string | undefined,
): Promise<Sampler> {
  const launcher = await buildRuntimeClass(job, 'runtime/profile/ReefSampler.java');
  if (launcher === undefined)
    throw new ReefError(
      "Reef cannot profile Java here. That needs Java's usual command, and a JDK with Flight Recorder.",
    );
  return {
    stopsProgram: true,
    launchable: (folder, limitMs) => ({
      ...allowing(cold, { reads: [launcher] }),
      argv: (room) => [
        ...cold.argv(room).slice(0, -CLASS_WORDS),
        ...FLAGS,
        `-Djava.io.tmpdir=${folder}`,
        ...['-cp', [classes, launcher].join(delimiter), 'ReefSampler', folder, String(limitMs), mainClass],
      ],
    }),
    async read(folder) {
      const args = ['-XX:TieredStopAtLevel=1', '-Dfile.encoding=UTF-8', '-cp', launcher, 'ReefSampler', folder];
      const { stdout } = await runCompilerTool(job.settings.context, job.toolchain.java as string, args, {
        confined: job.access?.tool([], [launcher, folder]),
      });
      const pauses = isFile(join(folder, 'pauses.txt')) ? readFileSync(join(folder, 'pauses.txt'), 'utf8') : '';
      return { samples: samplesIn(stdout, pauses, ownPath), wasStopped: isFile(join(folder, 'stopped')) };
    },
  };
}

/** Flight Recorder's samples. Where it took none for a while, those that were taken by pausing the threads fill the gap. */
export function samplesIn(
  recorded: string,
  paused: string,
  ownPath: (className: string) => string | undefined,
): Sample[] {
  const [exact, coarse] = [recorded, paused].map((text) =>
    text.split(/\r?\n/).flatMap((row) => {
      const [time, ...frames] = row.split(' ');
      const places = frames.flatMap((frame) => {
        const [className, line] = frame.split(':');
        const path = Number(line) > 0 ? ownPath(className) : undefined;
        return path === undefined ? [] : { path, line: Number(line) };
      });
      return places.length > 0 ? { place: places[0], slot: Math.floor(Number(time) / PAUSE_INTERVAL_MS) } : [];
    }),
  );
  const covered = new Set(exact.map(({ slot }) => slot));
  return [
    ...exact.map(({ place }) => ({ place, weight: 1 })),
    ...coarse
      .filter(({ slot }) => !covered.has(slot))
      .map(({ place }) => ({ place, weight: PAUSE_INTERVAL_MS / INTERVAL_MS })),
  ];
}
