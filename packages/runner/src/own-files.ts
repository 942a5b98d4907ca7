import { join } from 'node:path';
import { removeQuietly, type Scratch } from '@reef/core/scratch';
import { writeAtomically } from '@reef/core/write-file';
import { allowing } from './confinement.ts';
import type { Launch, Runner } from './run.ts';

/** Runs a program that has `ownFiles` in a new folder that holds copies of them. */
export function withOwnFiles(scratch: Scratch, runner: Runner): Runner {
  function amongFiles<Given extends Launch>(launch: Given): Given & { workFolder: string } {
    const workFolder = scratch.folder();
    for (const [route, content] of launch.program.ownFiles ?? []) writeAtomically(join(workFolder, route), content);
    return { ...launch, program: allowing(launch.program, { writes: [workFolder] }), workFolder };
  }
  return {
    fallbackWarning: runner.fallbackWarning,
    run(launch) {
      if (!launch.program.ownFiles) return runner.run(launch);
      const own = amongFiles(launch);
      return runner.run(own).finally(() => removeQuietly(own.workFolder));
    },
    async start(launch) {
      if (!launch.program.ownFiles) return runner.start(launch);
      const own = amongFiles(launch);
      const running = await runner.start(own);
      const remove = () => removeQuietly(own.workFolder);
      running.done.then(remove, remove);
      return running;
    },
  };
}
