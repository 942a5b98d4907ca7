import { mkdirSync } from 'node:fs';
import { devNull } from 'node:os';
import { dirname, join } from 'node:path';
import { statIfPresent } from '@reef/core/paths';
import { MB } from '@reef/core/read-file';
import { copyToScratch, removeQuietly, type Scratch } from '@reef/core/scratch';
import { allowing } from './confinement.ts';
import type { FileLaunch, Run, Runner } from './run.ts';
import { withRun } from './run.ts';

/**
 * Gives a program that has `namedFiles` its own copy of the input under that name, besides its standard input. If it
 * writes the named output, that stands for its standard output. A name may be a relative path.
 */
export function withNamedFiles(scratch: Scratch, runner: Runner): Runner {
  async function run(launch: FileLaunch): Promise<Run> {
    const { input, output } = launch.program.namedFiles ?? {};
    const names = [input, output].filter((name) => name !== undefined);
    const top = scratch.folder();
    // One level for each "..", so that no name leads out of the scratch folder.
    const workFolder = join(top, ...names.flatMap((name) => name.match(/\.\./g) ?? []).map(() => 'run'));
    try {
      for (const folder of [workFolder, ...names.map((name) => dirname(join(workFolder, name)))])
        mkdirSync(folder, { recursive: true });
      if (input !== undefined && launch.stdinPath !== devNull) copyToScratch(launch.stdinPath, join(workFolder, input));
      const result = await runner.run({ ...launch, program: allowing(launch.program, { writes: [top] }), workFolder });
      const written = output === undefined ? undefined : statIfPresent(join(workFolder, output));
      if (!written?.isFile()) return result;
      copyToScratch(join(workFolder, output as string), launch.stdoutPath);
      return written.size > launch.limits.outputMb * MB ? { ...result, exceeded: 'output' } : result;
    } finally {
      removeQuietly(top);
    }
  }
  return withRun(runner, (launch) => (launch.program.namedFiles ? run(launch) : runner.run(launch)));
}
