import { basename, dirname, join } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { ancestors, isFolder, realPath } from '@reef/core/paths';
import { CONFIG_FILE } from '@reef/problem/workspace';
import { rowKey } from '@reef/results/solver-results';
import type { Notice, TestDocument } from '@reef/results/test-document';
import type { MatrixPlan, MatrixRow } from '../judge/plan.ts';
import { Session } from '../judge/session.ts';
import type { MatrixOptions } from '../matrix/run-matrix.ts';
import type { Operation } from '../operation.ts';
import { type Basis, caseFilesOf, isAffected } from '../watch/affected-rows.ts';
import { ChangeWatcher } from '../watch/change-watcher.ts';
import { judgePlan, planTest, type TestCall } from './test.ts';

export interface WatchOptions extends TestCall {
  /** Gets the results of the solvers that a change has affected. */
  onResults(document: TestDocument): void;
  /** Gets what is wrong when nothing could be judged. */
  onErrors(errors: Notice[]): void;
}

/** Judges as `test` does, and then again whatever a saved file affects, until it is aborted. */
export async function watch(operation: Operation, options: WatchOptions): Promise<void> {
  const { context, workspaces, signal } = operation;
  const firstPlan = await planTest(operation, options);
  const session = await Session.open(operation, firstPlan.rows[0]?.problem.workspace, { debug: options.debug });
  const watcher = new ChangeWatcher();
  const bases = new Map<string, Basis>();
  const keyOf = ({ problem, solver }: MatrixRow) => rowKey({ problem: problem.id, solver: solver.name });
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
  const judgeAffected = async (plan: MatrixPlan, changes: string[]) => {
    watchPlan(watcher, plan, options.casesFolder && context.resolve(options.casesFolder));
    await watcher.ready();
    const rows = plan.rows.filter((row) => isAffected(row, bases.get(keyOf(row)), changes));
    if (rows.length === 0) return options.onErrors(plan.errors);
    const document = await judgePlan(session, { ...plan, rows }, options, onBuilt);
    await watcher.ready();
    options.onResults(document);
  };
  try {
    for (let changes: string[] | undefined; !signal.aborted; changes = await watcher.nextChanges(signal)) {
      try {
        if (changes?.some((path) => basename(path) === CONFIG_FILE)) workspaces.forget();
        await judgeAffected(changes ? await planTest(operation, options) : firstPlan, changes ?? []);
      } catch (error) {
        if (!(error instanceof ReefError)) throw error;
        options.onErrors([{ message: context.messageOf(error) }]);
        bases.clear();
      }
    }
  } finally {
    await watcher.close();
  }
}

function watchPlan(watcher: ChangeWatcher, { rows, errors }: MatrixPlan, casesFolder: string | undefined): void {
  if (casesFolder !== undefined) watcher.addTree(casesFolder);
  for (const { solver } of rows) if (solver.kind === 'file') watcher.add(dirname(solver.path));
  for (const { folder, workspace } of new Set(rows.map(({ problem }) => problem))) {
    watcher.addTree(folder);
    const { root } = workspace;
    if (root === undefined) continue;
    for (const shared of ['', 'problems', 'include', 'packages/grid-utils/src']) watcher.add(join(root, shared));
    for (const { problem = '' } of errors) watcher.addTree(join(root, 'problems', problem));
  }
}
