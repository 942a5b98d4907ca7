// Which files a bundle may replace.

import { join } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { hashOf } from '@reef/core/hash';
import { listFiles } from '@reef/core/list-files';
import { isFile, realPath } from '@reef/core/paths';
import { readBytes } from '@reef/core/read-file';
import { writeAtomically } from '@reef/core/write-file';
import { searchedPaths } from '@reef/languages/builder';
import { CompileError, SOURCE_LIMIT_MB } from '@reef/languages/program';
import type { SourceFile } from '@reef/languages/source-file';
import { filesOfCase } from '@reef/problem/case-spec';
import { isPlainFolder } from '@reef/problem/formats/loose';
import { SourceNames } from '@reef/problem/formats/loose-names';
import { loadProblem } from '@reef/problem/load';
import type { Problem } from '@reef/problem/problem';
import type { FileSolver } from '@reef/problem/solvers';
import { CONFIG_FILE, type Workspace } from '@reef/problem/workspace';
import type { Session } from '../judge/session.ts';

const SETTINGS_FILE = /[\\/](?:(?:problem|imported|package)\.json|cases\.test\.ts|README\.md|[^\\/]+\.ya?ml)$/;

/** Writes the bundle and remembers it, since in a plain folder it looks like one more solver. */
export async function writeBundle({ cache }: Workspace, path: string, code: string | Buffer): Promise<void> {
  writeAtomically(path, code);
  await cache.entry(bundleKey(path, code), async () => ({ facts: {} }));
}

/** Whether the file is a bundle that Reef wrote there, and that nobody has changed. */
export function isEarlierBundle({ cache }: Workspace, path: string): boolean {
  return cache.find(bundleKey(path, readBytes(path, SOURCE_LIMIT_MB))) !== undefined;
}

/** Throws if the solver or the problem uses the file at `out`. */
export async function checkUnused(session: Session, problem: Problem, solver: FileSolver, out: string): Promise<void> {
  if (!isFile(out)) return;
  const refuse = (files: string[], what: string) => {
    if (files.some((file) => realPath(file) === realPath(out)))
      throw new ReefError(`--out ${session.context.show(out)} would overwrite ${what}. Name another file.`);
  };
  const { workspace, folder } = problem;
  refuse([solver.path], 'the solver itself');
  const whole = problem.looseFile ? await loadProblem(session.operation.workspaces, folder) : problem;
  refuse([...problem.cases().cases, ...whole.cases().cases].flatMap(filesOfCase), 'a case');
  const settings = [
    ...listFiles(folder).filter((path) => SETTINGS_FILE.test(path)),
    ...listFiles(join(folder, '.cph')),
    join(workspace.configFolder, CONFIG_FILE),
  ];
  refuse(settings, "a file of the problem's settings");
  const named = workspace.languages.flatMap((language) => searchedPaths(language, workspace));
  refuse([...named, ...(await filesOf(session, problem, solver))], 'a file that the solver uses');

  const neighbour = whole.solvers.find(({ path }) => realPath(path) === realPath(out));
  if (neighbour && !isEarlierBundle(workspace, out)) {
    const names = new SourceNames([neighbour.path]);
    if (whole.cases().cases.some(({ name }) => names.namedIn(name).length > 0))
      refuse([out], 'a source that has cases of its own');
  }

  // The neighbours of a loose file solve other problems.
  const solvers = problem.looseFile && isPlainFolder(folder) ? [] : whole.solvers;
  const programs: (SourceFile | undefined)[] = [
    ...solvers.filter(({ path }) => !isEarlierBundle(workspace, path)),
    ...[...whole.references, ...whole.generators, ...whole.validators, whole.checker, whole.interactor],
    ...[whole.descriptionPath, whole.benchPath].flatMap((path) => (path ? { path } : [])),
  ];
  for (const program of new Set(programs))
    if (program) refuse(await filesOf(session, problem, program), 'a file that the problem uses');
}

/** Bundling lists them without a compiler. A build lists them in any language. */
async function filesOf(session: Session, problem: Problem, source: SourceFile): Promise<string[]> {
  const orNothing = (error: unknown) => {
    if (error instanceof ReefError || error instanceof CompileError) return undefined;
    throw error;
  };
  const files =
    (await session.bundle(problem, source).catch(orNothing))?.files ??
    (await session.build(problem, source, { role: 'helper' }).catch(orNothing))?.dependencies;
  return [source.path, ...(source.parts ?? []), ...(files ?? [])];
}

function bundleKey(path: string, code: string | Buffer): string {
  return hashOf('written bundle', realPath(path), Buffer.from(code));
}
