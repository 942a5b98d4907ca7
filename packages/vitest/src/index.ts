// The entry `reef/vitest`. Everything here is released: add to it, and change nothing.
import { fileURLToPath } from 'node:url';
import { ReefError } from '@reef/core/errors';
import { groupBy } from '@reef/core/memo';
import { realPath } from '@reef/core/paths';
import { Engine } from '@reef/harness/engine';
import type { ReefEvent, RunTexts } from '@reef/harness/events';
import type { PlannedSolver } from '@reef/harness/operations/plan';
import { solverResultsOf } from '@reef/results/solver-results';
import { afterAll, describe, test } from 'vitest';
import { caseFailure, plainFailure } from './failure.ts';

/** Reef ends a run at the problem's own limits, and a first build may take longer than vitest's usual 5 s. */
const NO_TIMEOUT = { timeout: 0 };

/**
 * Declares a test for each solver and case of a problem, and one test for each solver that must fail.
 *
 * @param folder The problem's folder, or a solver's file. A relative path starts from the folder that vitest runs in.
 */
export async function describeProblem(folder: string | URL, ...others: never[]): Promise<void> {
  if (!(folder instanceof URL || (typeof folder === 'string' && folder !== '')))
    throw new ReefError("describeProblem needs a problem's folder, such as import.meta.dirname.");
  if (others.length > 0)
    throw new ReefError("describeProblem takes no options. Put the settings in the problem's problem.json.");
  const path = folder instanceof URL || folder.startsWith('file:') ? fileURLToPath(folder) : folder;
  const engine = new Engine({ cwd: process.cwd(), env: process.env });
  const { solvers, errors, warnings } = await engine.plan({ problems: [realPath(path)] }).catch((error: Error) => {
    throw error.name === 'ReefError' ? plainFailure(error.message) : error;
  });
  for (const { message } of warnings) console.warn(`warning: ${message}`);
  afterAll(() => engine.close());
  for (const { problem = path, message } of errors) test(problem, () => Promise.reject(plainFailure(message)));
  for (const [problem, own] of groupBy(solvers, (planned) => planned.problem)) {
    describe(problem, () => {
      for (const planned of own) describe(planned.solver, () => declareTests(engine, planned));
    });
  }
}

function declareTests(engine: Engine, planned: PlannedSolver): void {
  if (planned.mayFail) test('fails as expected', NO_TIMEOUT, ({ signal }) => judge(engine, planned, undefined, signal));
  else for (const name of planned.cases) test(name, NO_TIMEOUT, ({ signal }) => judge(engine, planned, [name], signal));
}

/** Throws unless the solver does what is asked of it on these cases or, with none, on all. */
async function judge(
  engine: Engine,
  { problemPath, solverPath }: PlannedSolver,
  cases: string[] | undefined,
  signal: AbortSignal,
): Promise<void> {
  const texts = new Map<string, RunTexts | undefined>();
  const onEvent = (event: ReefEvent) => {
    if (event.type === 'finished' && event.cell) texts.set(event.cell.case, event.texts);
  };
  const document = await engine.test({
    problems: [problemPath],
    solvers: [solverPath],
    cases,
    previews: false,
    signal,
    onEvent,
  });
  if (document.ok) return;
  const [
    {
      unexpected: [cell],
      unmet,
    },
  ] = solverResultsOf(document);
  throw cell ? caseFailure(cell, texts.get(cell.case)) : plainFailure(unmet as string);
}
