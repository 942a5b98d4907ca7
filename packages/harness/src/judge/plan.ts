import { dirname, join } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { hashOf } from '@reef/core/hash';
import { isFile, isFolder, stemOf } from '@reef/core/paths';
import { checkedSize } from '@reef/core/read-file';
import { suggestion } from '@reef/core/suggest';
import type { CaseSpec } from '@reef/problem/case-spec';
import { matchCases, specOf } from '@reef/problem/case-spec';
import { CASE_LIMIT_MB, findCasesIn } from '@reef/problem/cases';
import { groupsOf } from '@reef/problem/groups';
import type { ProblemPlace } from '@reef/problem/load';
import { loadPlace } from '@reef/problem/load';
import { notingErrors } from '@reef/problem/locate';
import { withOverrides } from '@reef/problem/overrides';
import type { Problem } from '@reef/problem/problem';
import { warningsOf } from '@reef/problem/problem';
import { checkSolverWords, chooseSolvers, commandSolver, type Solver } from '@reef/problem/solvers';
import type { Workspaces } from '@reef/problem/workspace';
import type { Group, Notice, TestDocument } from '@reef/results/test-document';
import type { Selection } from '../options.ts';

export interface MatrixRow {
  problem: Problem;
  solver: Solver;
  /** Where the solver is built, if not in `problem`. */
  home?: Problem;
  cases: CaseSpec[];
  /** Over all shards. */
  caseCount: number;
  /** Whether those are all of the stored cases. */
  stored: boolean;
  /** Only if they are. */
  groups?: Group[];
}

export interface MatrixPlan {
  rows: MatrixRow[];
  errors: Notice[];
  warnings: Notice[];
  shard?: TestDocument['shard'];
}

/** Which solver meets which cases. Among several problems, a broken one is an error in the plan, and the rest go on. */
export async function planMatrix(
  workspaces: Workspaces,
  places: ProblemPlace[],
  selection: Selection,
  withLimits = async (problem: Problem) => problem,
): Promise<MatrixPlan> {
  const { context } = workspaces;
  if (selection.casesFolder !== undefined && !isFolder(context.resolve(selection.casesFolder)))
    throw new ReefError(`There is no folder of cases at ${selection.casesFolder}.`);
  const plan: MatrixPlan = { rows: [], errors: [], warnings: [] };
  const orNote = notingErrors(context, places, plan.errors);
  const problems: Problem[] = [];
  for (const place of places)
    await orNote(place.id, async () =>
      problems.push(
        withOverrides(await withLimits(await loadPlace(workspaces, place)), { function: selection.function }).problem,
      ),
    );
  if (plan.errors.length === 0) checkSolverWords(problems, selection.solvers ?? []);
  for (const problem of problems) await orNote(problem.id, () => addProblem(plan, problem, selection));
  return plan;
}

function addProblem(plan: MatrixPlan, problem: Problem, selection: Selection): void {
  const { solvers: words = [], command } = selection;
  const solvers: Solver[] = words.length > 0 || command !== undefined ? chooseSolvers(problem, words) : problem.solvers;
  const chosen = command === undefined ? solvers : [...solvers, commandSolver(command)];
  if (chosen.length === 0 && words.length > 0) return;
  const { cases, warnings } = chooseCases(problem, selection);
  if (chosen.length === 0) {
    const advice = problem.saveTo
      ? `Put one in ${problem.workspace.context.show(join(problem.saveTo, 'solvers'))}, or pass`
      : 'Pass';
    throw new ReefError([`${problem.id} has no solvers. ${advice} --solver FILE.`, ...warningsOf(problem)].join('\n'));
  }
  plan.warnings.push(...[...warningsOf(problem), ...warnings].map((message) => ({ problem: problem.id, message })));
  const stored = [selection.casesFolder, selection.cases, selection.inputs].every((flag) => flag === undefined);
  const groups = stored ? groupsOf(problem.settings, cases) : undefined;
  const scored = chosen.find(({ expectedScore }) => expectedScore !== undefined);
  if (scored && !problem.settings.groups?.length)
    throw new ReefError(`${problem.id} expects a score of ${scored.name}, but its problem.json has no "groups".`);
  if (scored && !stored) {
    const message = `${problem.id}: declared scores are not checked, since this run has only some of the cases.`;
    plan.warnings.push({ problem: problem.id, message });
  }
  plan.rows.push(...chosen.map((solver) => ({ problem, solver, cases, caseCount: cases.length, stored, groups })));
}

export function chooseCases(problem: Problem, selection: Selection): ReturnType<Problem['cases']> {
  const { cases, warnings } = listCases(problem, selection);
  if (cases.length === 0) {
    const advice =
      problem.looseFile && dirname(problem.looseFile) === problem.saveTo
        ? `Put ${stemOf(problem.looseFile)}1.in and ${stemOf(problem.looseFile)}1.out beside it, or use "reef run".`
        : problem.saveTo
          ? `Put NAME.in and NAME.out in ${problem.workspace.context.show(join(problem.saveTo, 'cases'))}, or run "reef case".`
          : 'Give some with --cases, or generate them with "reef stress".';
    const message =
      selection.casesFolder === undefined
        ? `${problem.id} has no cases. ${advice}`
        : `${selection.casesFolder} has no cases. A case is a pair such as 1.in and 1.out.`;
    throw new ReefError([message, ...warnings].join('\n'));
  }
  const wanted = selection.cases?.flatMap((word) => {
    // A loose file's case has that file's name, or a folder, before its own.
    for (const name of problem.ownCaseName ? [word, problem.ownCaseName(word), `*/${word}`] : [word]) {
      const matches = matchCases(cases, name.normalize());
      if (matches.length > 0) return matches;
    }
    throw new ReefError(
      `${problem.id} has no case "${word}".${suggestion(
        word,
        cases.map(({ name }) => name),
      )}`,
    );
  });
  return { cases: wanted ? cases.filter((spec) => wanted.includes(spec)) : cases, warnings };
}

function listCases(problem: Problem, { casesFolder: folder, inputs }: Selection): ReturnType<Problem['cases']> {
  const { context } = problem.workspace;
  if (inputs !== undefined) return { cases: inputs.map((path) => caseOfInput(problem, path)), warnings: [] };
  if (folder === undefined) return problem.cases();
  const { cases, warnings } = findCasesIn(context, context.resolve(folder));
  return { cases: cases.map(specOf), warnings };
}

/** Its answer is the file that is named for it or, with none, what the reference prints. */
function caseOfInput({ references, workspace }: Problem, word: string): CaseSpec {
  const path = workspace.context.resolve(word);
  checkedSize(path, CASE_LIMIT_MB);
  const answerPath = ['.ans', '.out']
    .map((ending) => join(dirname(path), stemOf(path) + ending))
    .find((file) => file !== path && isFile(file));
  const spec = specOf({ name: word, inputPath: path, answerPath });
  return spec.answer || references.length === 0 ? spec : { ...spec, answer: { kind: 'reference' } };
}

/**
 * Shard `index` (from 1) of `count`. The first run goes to shard 1, the second to shard 2, and so on. So shards differ
 * by at most one run, and a slow solver's cases are spread over all of them.
 */
export function shardOf(plan: MatrixPlan, index: number, count: number): MatrixPlan {
  let position = 0;
  const rows = plan.rows.map((row) => ({ ...row, cases: row.cases.filter(() => position++ % count === index - 1) }));
  const names = plan.rows.map(({ problem, solver, cases }) =>
    JSON.stringify([problem.id, problem.settings, solver.name, cases.map(({ name }) => name)]),
  );
  return { ...plan, rows, shard: { index, count, matrix: hashOf(names.join('\n')) } };
}
