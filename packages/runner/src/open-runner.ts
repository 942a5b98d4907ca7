import { readFileSync, statSync, writeFileSync } from 'node:fs';
import type { Cache } from '@reef/core/cache/cache';
import type { Context } from '@reef/core/context';
import { MB } from '@reef/core/read-file';
import { withNamedFiles } from './named-files.ts';
import { buildNativeTool } from './native-tools.ts';
import { withOwnFiles } from './own-files.ts';
import type { Runner } from './run.ts';
import { succeeded, withRun } from './run.ts';
import { withRuntimeSigns } from './runtime-signs.ts';
import { SupervisedRunner } from './supervised-runner.ts';
/** The best runner that this machine allows. Whatever it is running ends when the context stops, or this process does. */
export async function openRunner(context: Context, cache: Cache): Promise<Runner> {
  const supervisor = await findSupervisor(context, cache);
  const runner =
    'path' in supervisor
      ? new SupervisedRunner(context, supervisor.path)
      : new (await import('./execa-runner.ts')).ExecaRunner(context, supervisor.reason);
  const heeding = withOwnFiles(context.scratch, withRuntimeSigns(runner));
  return withNamedFiles(context.scratch, process.platform === 'win32' ? withUnixLineEnds(heeding) : heeding);
}

export async function findSupervisor(context: Context, cache: Cache): ReturnType<typeof buildNativeTool> {
  if (context.env.REEF_RUNNER === 'execa') return { reason: 'REEF_RUNNER is "execa"' };
  if (process.platform === 'win32')
    return buildNativeTool(context, cache, 'supervisor-windows.c', ['-static', '-lshell32']);
  if (process.platform !== 'linux' && process.platform !== 'darwin')
    return { reason: `Reef's supervisor does not run on ${process.platform}` };
  return buildNativeTool(context, cache, 'supervisor.c');
}

/** Windows' C library turns each LF that a program prints into CRLF, which the same program on a judge would not. */
function withUnixLineEnds(runner: Runner): Runner {
  return withRun(runner, async (launch) => {
    const run = await runner.run(launch);
    const output =
      succeeded(run) && statSync(launch.stdoutPath).size < 256 * MB ? readFileSync(launch.stdoutPath, 'latin1') : '';
    if (output.includes('\r\n')) writeFileSync(launch.stdoutPath, output.replaceAll('\r\n', '\n'), 'latin1');
    return run;
  });
}
