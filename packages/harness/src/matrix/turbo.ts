import { readFileSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { BUILD } from '@reef/core/assets';
import { stampOf } from '@reef/core/cache/file-state';
import { ReefError } from '@reef/core/errors';
import { hashOf } from '@reef/core/hash';
import { listFilesDeep } from '@reef/core/list-files';
import { isFile, isFolder, isInside, realPath } from '@reef/core/paths';
import { searchedPaths } from '@reef/languages/builder';
import { JUDGE_SCRIPT } from '@reef/problem/settings';
import type { RootedWorkspace, Workspace } from '@reef/problem/workspace';
import { runTool } from '@reef/runner/run-tool';
import { installWorkspace } from '../authoring/install.ts';
import type { Session } from '../judge/session.ts';

/** Where a problem's task leaves its document. turbo keeps it, and puts it back on a cache hit. */
export function resultsPathOf(problemFolder: string): string {
  return join(problemFolder, '.reef', 'results.json');
}

export function isTurboTask(problemFolder: string): boolean {
  try {
    return JSON.parse(readFileSync(join(problemFolder, 'package.json'), 'utf8')).scripts.judge === JUDGE_SCRIPT;
  } catch {
    return false;
  }
}

/** Everything outside the repository that a verdict depends on. turbo hashes it as REEF_TOOLCHAIN. */
export async function toolchainFingerprint(session: Session, workspace: Workspace): Promise<string> {
  const toolchains = await Promise.all(
    workspace.languages.map((language) => session.builder(workspace).toolchain(language)),
  );
  const identities = toolchains.map((toolchain) => (toolchain.found ? toolchain.identity : 'missing'));
  return hashOf(
    BUILD.id,
    process.version,
    process.platform,
    process.arch,
    session.runner.fallbackWarning ?? '',
    workspace.sandbox,
    ...identities,
    stampOf(outsideFolders(workspace).flatMap((path) => (isFolder(path) ? listFilesDeep(path) : path))),
  );
}

/** Where the flags and the environment send compilers and interpreters, and turbo does not look. */
export function outsideFolders(workspace: Workspace): string[] {
  const { languages, root = '' } = workspace;
  const named = languages.flatMap((language) => searchedPaths(language, workspace));
  return [...new Set(named.map(realPath))].filter(
    (path) => !isInside(path, root) && !isInside(join(root, 'include'), path),
  );
}

/** Runs the problems' tasks, one to a core and one run at a time in each. Returns whether all of them passed. */
export async function runTurbo(
  { root, context }: RootedWorkspace,
  problemFolders: string[],
  fingerprint: Promise<string>,
  turboArgs: string[],
  tasksAddress: string,
): Promise<boolean> {
  if (!isFile(join(root, 'turbo.json')))
    throw new ReefError('This workspace has no turbo.json. "reef test" judges everything without turbo.');
  const [PATH, REEF_TOOLCHAIN] = await Promise.all([
    context.env.REEF_INSTALLED === root ? context.env.PATH : installWorkspace(context, root),
    fingerprint,
  ]);
  for (const folder of problemFolders) rmSync(resultsPathOf(folder), { force: true });
  const defaults = [
    `--concurrency=${availableParallelism()}`,
    '--continue=always',
    '--output-logs=hash-only',
    '--log-order=stream',
    // A task must see what "reef test" sees. What can change a verdict is in the fingerprint.
    '--env-mode=loose',
  ];
  const args = defaults.filter((flag) => !turboArgs.some((given) => given.startsWith(flag.split('=')[0])));
  // No task uses the network, and Node would read the extra certificates at the start of each.
  const env = {
    PATH,
    REEF_TOOLCHAIN,
    REEF_TASKS: tasksAddress,
    TURBO_TELEMETRY_DISABLED: '1',
    NODE_EXTRA_CA_CERTS: undefined,
  };
  const { failed } = await runTool(context, 'pnpm', ['exec', 'turbo', 'run', 'judge', ...args, ...turboArgs], {
    cwd: root,
    env,
    outputFd: 2,
  });
  return !failed;
}
