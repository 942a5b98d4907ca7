import { type Confinement, showsDenial } from './confinement.ts';
import type { Launchable, Run, Runner } from './run.ts';
import { succeeded } from './run.ts';

/** Heeds what a program's runtime says on standard error, where its exit code does not tell how it ended. */
export function withRuntimeSigns(runner: Runner): Runner {
  return {
    fallbackWarning: runner.fallbackWarning,
    run: async (launch) => heedSigns(await runner.run(launch), launch.program),
    async start(launch) {
      const running = await runner.start(launch);
      const done = running.done.then((run) => heedSigns(run, launch.program));
      // The caller may have given up already, and then nobody hears of the end.
      done.catch(() => {});
      return { ...running, done };
    },
  };
}

function heedSigns(ended: Run, { fullHeapSign, failureSign, confinement }: Launchable): Run {
  const run = confinement ? { ...ended, denial: denialIn(ended, confinement) } : ended;
  if (run.exceeded !== null || run.stderr.length === 0) return run;
  const said = run.stderr.toString();
  if (fullHeapSign?.test(said)) return { ...run, exceeded: 'memory' };
  return succeeded(run) && failureSign?.test(said) ? { ...run, ending: { kind: 'exit', code: 1 } } : run;
}

function denialIn({ stderr }: Run, { reachesOut }: Confinement): Run['denial'] {
  if (showsDenial(stderr)) return 'shown';
  return reachesOut ? 'possible' : undefined;
}
