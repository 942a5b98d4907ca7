import { basename, dirname, join, resolve } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { ancestors, isFolder, realPath } from '@reef/core/paths';
import type { Plan, PlannedRow } from '@reef/harness/judge/plan';
import type { MatrixOptions } from '@reef/harness/judge/run-matrix';
import { type Basis, ChangeWatcher, caseFilesOf, isAffected } from '@reef/harness/judge/watch';
import { CONFIG_FILE, forgetWorkspaces } from '@reef/problem/workspace';
import { rowKey } from '@reef/results/solver-results';
import { paint, printNotices } from './output.ts';

/** The loop of `reef test --watch`. It ends only with the process. */
export async function watchMatrix(
  firstPlan: Plan,
  makePlan: () => Promise<Plan>,
  casesFolder: string | undefined,
  judge: (plan: Plan, onBuilt: MatrixOptions['onBuilt']) => Promise<void>,
): Promise<never> {
  const watcher = new ChangeWatcher();
  const bases = new Map<string, Basis>();
  const keyOf = ({ problem, solver }: PlannedRow) => rowKey({ problem: problem.id, solver: solver.name });
  const onBuilt: MatrixOptions['onBuilt'] = (row, programs) => {
    const watched = programs?.flatMap((program) => program.watched);
    bases.set(keyOf(row), {
      caseFiles: caseFilesOf(row).join('\0'),
      watched: watched?.flatMap((path) => [path, realPath(path)]),
    });
    for (const path of bases.get(keyOf(row))?.watched ?? []) {
      if (isFolder(path)) watcher.addTree(path);
      watcher.add(ancestors(dirname(path)).find(isFolder) as string);
    }
  };
  let changes: string[] | undefined;
  for (;;) {
    try {
      if (changes?.some((path) => basename(path) === CONFIG_FILE)) forgetWorkspaces();
      const plan = changes ? await makePlan() : firstPlan;
      watchPlan(watcher, plan, casesFolder);
      const rows = plan.rows.filter((row) => isAffected(row, bases.get(keyOf(row)), changes ?? []));
      if (rows.length > 0) await judge({ ...plan, rows }, onBuilt);
      else printNotices({ warnings: [], errors: plan.errors });
      if (rows.length > 0) process.stdout.write(`${paint('dim', 'Watching for changes. Ctrl-C ends.')}\n\n`);
    } catch (error) {
      if (!(error instanceof ReefError)) throw error;
      printNotices({ warnings: [], errors: [error] });
      bases.clear();
    }
    changes = await watcher.nextChanges();
  }
}

function watchPlan(watcher: ChangeWatcher, { rows, errors }: Plan, casesFolder: string | undefined): void {
  if (casesFolder !== undefined) watcher.addTree(resolve(casesFolder));
  for (const { solver } of rows) if (solver.kind === 'file') watcher.add(dirname(solver.path));
  for (const { folder, workspace } of new Set(rows.map(({ problem }) => problem))) {
    watcher.addTree(folder);
    const { root } = workspace;
    if (root === undefined) continue;
    for (const shared of ['', 'problems', 'include', 'packages/grid-utils/src']) watcher.add(join(root, shared));
    for (const { problem = '' } of errors) watcher.addTree(join(root, 'problems', problem));
  }
}
