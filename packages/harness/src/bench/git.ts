import type { Context } from '@reef/core/context';
import { FlagError } from '@reef/core/errors';
import { runTool } from '@reef/runner/run-tool';

/** What git prints, or nothing if it fails. */
export async function git(context: Context, cwd: string, args: string[], env?: Record<string, string>) {
  const { failed, stdout } = await runTool(context, 'git', args, { cwd, env });
  return failed ? undefined : stdout;
}

/** The top of the work tree around a folder. `flag` is the one that needs it. */
export async function repositoryOf(context: Context, folder: string, flag: string): Promise<string> {
  const top = await git(context, folder, ['rev-parse', '--show-toplevel']);
  if (top === undefined) throw new FlagError(`${flag} needs git, and ${context.show(folder)} in a git repository.`);
  return top;
}
