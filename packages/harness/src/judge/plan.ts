import { resolve } from 'node:path';
import { ReefError } from '../core/errors.ts';
import { hashOf } from '../core/hash.ts';
import { isFolder, shownPath } from '../core/paths.ts';
import { suggestion } from '../core/suggest.ts';
import { type Case, findCasesIn, findStoredCases } from '../problem/cases.ts';
import { notingErrors, type ProblemPlace } from '../problem/locate.ts';
import { loadProblem, type Problem } from '../problem/problem.ts';
import { checkSolverWords, chooseSolvers, commandSolver, type Solver } from '../problem/solvers.ts';
import type { Notice, TestDocument } from '../results/test-document.ts';

/** What the command line picked. */
export interface Selection {
  solver?: string[];
  command?: string;
  cases?: string;
  case?: string[];
}

export interface PlannedRow {
  problem: Problem;
  solver: Solver;
  /** Where the solver is built, if not in `problem`. */
  home?: Problem;
  cases: Case[];
  /** Over all shards. */
  caseCount: number;
  /** Whether those are all of the stored cases. */
  stored: boolean;
}

export interface Plan {
  rows: PlannedRow[];
  errors: Notice[];
  warnings: Notice[];
  shard?: TestDocument['shard'];
}

/** Which solver meets which cases. Among several problems, a broken one is an error in the plan, and the rest go on. */
export async function planMatrix(places: ProblemPlace[], selection: Selection): Promise<Plan> {
  if (selection.cases !== undefined && !isFolder(selection.cases))
    throw new ReefError(`--cases ${selection.cases} is not a folder.`);
  const plan: Plan = { rows: [], errors: [], warnings: [] };
  const orNote = notingErrors(places, plan.errors);
  const problems: Problem[] = [];
  for (const { id, folder } of places) await orNote(id, async () => problems.push(await loadProblem(folder, id)));
  if (plan.errors.length === 0) checkSolverWords(problems, selection.solver ?? []);
  for (const problem of problems) await orNote(problem.id, () => addProblem(plan, problem, selection));
  return plan;
}

function addProblem(plan: Plan, problem: Problem, selection: Selection): void {
  const { solver: words = [], command } = selection;
  const solvers: Solver[] = words.length > 0 || command !== undefined ? chooseSolvers(problem, words) : problem.solvers;
  const chosen = command === undefined ? solvers : [...solvers, commandSolver(command)];
  if (chosen.length === 0 && words.length > 0) return;
  const { cases, warnings } = chooseCases(problem, selection);
  if (chosen.length === 0) {
    const advice = `Put one in ${shownPath(resolve(problem.folder, 'solvers'))}, or pass --solver FILE.`;
    throw new ReefError([`${problem.id} has no solvers. ${advice}`, ...problem.warnings].join('\n'));
  }
  plan.warnings.push(...[...problem.warnings, ...warnings].map((message) => ({ problem: problem.id, message })));
  const stored = selection.cases === undefined && selection.case === undefined;
  plan.rows.push(...chosen.map((solver) => ({ problem, solver, cases, caseCount: cases.length, stored })));
}

export function chooseCases(problem: Problem, selection: Selection) {
  const { cases, warnings } =
    selection.cases === undefined ? findStoredCases(problem.folder) : findCasesIn(resolve(selection.cases));
  if (cases.length === 0) {
    const message =
      selection.cases === undefined
        ? `${problem.id} has no cases. Put NAME.in and NAME.out in ${shownPath(resolve(problem.folder, 'cases'))}, or run "reef case".`
        : `${selection.cases} has no cases. A case is a pair such as 1.in and 1.out.`;
    throw new ReefError([message, ...warnings].join('\n'));
  }
  const wanted = selection.case?.map((name) => name.normalize());
  const unknown = wanted?.find((name) => !cases.some((found) => found.name === name));
  if (unknown !== undefined) {
    throw new ReefError(
      `${problem.id} has no case "${unknown}".${suggestion(
        unknown,
        cases.map(({ name }) => name),
      )}`,
    );
  }
  return { cases: wanted ? cases.filter(({ name }) => wanted.includes(name)) : cases, warnings };
}

/**
 * Shard `index` (from 1) of `count`. Cells are dealt round in their stable order, so shards differ by at most one cell,
 * and a slow solver's cases are spread over all of them.
 */
export function shardOf(plan: Plan, index: number, count: number): Plan {
  let position = 0;
  const rows = plan.rows.map((row) => ({ ...row, cases: row.cases.filter(() => position++ % count === index - 1) }));
  const names = plan.rows.map(({ problem, solver, cases }) =>
    JSON.stringify([problem.id, solver.name, cases.map(({ name }) => name)]),
  );
  return { ...plan, rows, shard: { index, count, matrix: hashOf(names.join('\n')) } };
}
