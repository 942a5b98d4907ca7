import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { ignoreAbort } from '@reef/core/errors';
import { EXIT } from '@reef/core/exit-status';
import { isFile } from '@reef/core/paths';
import { Collections, GET_A_COLLECTION } from '@reef/problem/collection';
import { BAEKJOON } from '@reef/problem/origin';
import { CONFIG_FILE } from '@reef/problem/workspace';
import type { CheckDocument, CheckedSolution } from '@reef/results/check-document';
import { checkExitCode } from '@reef/results/exit-codes';
import pMap, { pMapSkip } from 'p-map';
import type { Checking } from '../check/check-solution.ts';
import { checkSolution } from '../check/check-solution.ts';
import { findSolutions } from '../check/find-solutions.ts';
import { DEFAULTS } from '../defaults.ts';
import { Session } from '../judge/session.ts';
import type { Operation } from '../operation.ts';
import type { CheckOptions } from '../options.ts';

/** Checks solutions against the problems of a workspace or of collections. */
export async function check(operation: Operation, options: CheckOptions): Promise<CheckDocument> {
  const { context, signal } = operation;
  const workspace = await operation.workspaces.current();
  const collections = new Collections(workspace, options.collections);
  const files = findSolutions(options.paths, workspace);
  const isOne = options.paths.length === 1 && isFile(context.resolve(options.paths[0]));
  const cores = options.jobs ?? availableParallelism();
  const tasks = files.map((file) => ({ kind: 'solution', file: context.show(file) }) as const);
  operation.emit({ type: 'planned', tasks });
  const concurrency = Math.max(1, Math.floor(cores / files.length));
  const keepsOutputs = { cache: workspace.sharedCache, began: Date.now(), fresh: options.fresh };
  const session = await Session.open(operation, workspace, { concurrency, keepsOutputs, triesPyPy: true }).catch(
    ignoreAbort,
  );
  if (session === undefined) return { ...documentOf([], files.length), interruptedIn: 'build' };
  const { fallbackWarning } = session.runner;
  if (fallbackWarning) operation.warn(fallbackWarning);

  const checking = {
    session,
    workspace,
    collections,
    problem: options.problem,
    named: new Set(options.paths.map((path) => context.resolve(path))),
    fresh: options.fresh,
    budget: budgetFor(options, isOne),
    signal,
  };
  const checkOne = async (task: (typeof tasks)[number], at: number) => {
    // Remembered results take no waiting, and an abort must still get through.
    await nextTurn();
    if (signal.aborted) return pMapSkip;
    operation.emit({ type: 'started', task });
    const solution = await checkSolution(files[at], { ...checking, onProgress: operation.progressOf(task) });
    if (signal.aborted && solution.outcome !== 'differs' && !isOne) return pMapSkip;
    operation.emit({ type: 'finished', task, solution });
    return solution;
  };
  const solutions = await pMap(tasks, checkOne, { concurrency: fallbackWarning ? 1 : cores });

  if (
    collections.folders.length === 0 &&
    solutions.some(({ outcome, site }) => outcome === 'unchecked' && site === BAEKJOON)
  ) {
    const config = join(workspace.configFolder, CONFIG_FILE);
    operation.warn(
      `There is no collection of problems to look in. Reef builds and runs a collection's programs. You can get one with\n  ${GET_A_COLLECTION}\nand pass --collection testcase-ac, or list it under "collections" in ${config}.`,
    );
  }
  return { ...documentOf(solutions, files.length), interruptedIn: signal.aborted ? 'search' : undefined };
}

/** A limit that is given lifts the usual value of the other one. */
function budgetFor({ runs, seconds, seed = DEFAULTS.checkSeed }: CheckOptions, isOne: boolean): Checking['budget'] {
  const usual = isOne ? DEFAULTS.checkOne : DEFAULTS.checkMany;
  if (runs === undefined && seconds === undefined) return { ...usual, seed };
  return { ...usual, seed, runs: runs ?? Number.POSITIVE_INFINITY, seconds: seconds ?? Number.POSITIVE_INFINITY };
}

function documentOf(solutions: CheckedSolution[], total: number): CheckDocument {
  const document: CheckDocument = { version: 1, ok: false, solutions, left: total - solutions.length };
  return { ...document, ok: checkExitCode(document) === EXIT.ok };
}
