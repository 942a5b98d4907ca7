import type { Cache } from '../cache/cache.ts';
import { withNamedFiles } from './named-files.ts';
import { buildNativeTool } from './native-tools.ts';
import type { Runner } from './run.ts';
import { SupervisedRunner } from './supervised-runner.ts';
/** The best runner that this machine allows. Whatever it is running ends when this process does. */
export async function openRunner(cache: Cache): Promise<Runner> {
  const supervisor = await findSupervisor(cache);
  const runner =
    'path' in supervisor
      ? new SupervisedRunner(supervisor.path)
      : new (await import('./execa-runner.ts')).ExecaRunner(supervisor.lack);
  process.prependOnceListener('exit', () => runner.close());
  return withNamedFiles(runner);
}

async function findSupervisor(cache: Cache): ReturnType<typeof buildNativeTool> {
  if (process.env.REEF_RUNNER === 'execa') return { lack: 'REEF_RUNNER is "execa"' };
  if (process.platform !== 'linux' && process.platform !== 'darwin')
    return { lack: `Reef's supervisor does not run on ${process.platform}` };
  return buildNativeTool(cache, 'supervisor.c');
}
