import { isUtf8 } from 'node:buffer';
import { statSync } from 'node:fs';
import { extname } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { stemOf } from '@reef/core/paths';
import { MB } from '@reef/core/read-file';
import { SOURCE_LIMIT_MB } from '@reef/languages/program';
import type { CaseSpec } from '@reef/problem/case-spec';
import { readCleanBytes } from '@reef/problem/clean-text';
import { groupsOf } from '@reef/problem/groups';
import { nameGiver, slug } from '@reef/problem/names';
import type { Problem } from '@reef/problem/problem';
import type { ExportDocument } from '@reef/results/export-document';
import { solverResultsOf } from '@reef/results/solver-results';
import type { Group, TestDocument } from '@reef/results/test-document';
import { Answers } from '../cases/answers.ts';
import type { Session } from '../judge/session.ts';
import { runMatrix } from '../matrix/run-matrix.ts';
import { configFiles, yamlOf } from './kattis-config.ts';
import { layOutData } from './kattis-layout.ts';
import { descriptionValidator, helperFiles, type ProgramFiles, programFiles } from './kattis-programs.ts';
import type { PackageDraft } from './package-draft.ts';
import { verdictFolderOf } from './verdict-folder.ts';

type Contents = Pick<ExportDocument, 'cases' | 'solvers' | 'skipped'>;

/** Writes one problem as a Kattis package of the legacy version. */
export class KattisPackage {
  private readonly session: Session;
  private readonly problem: Problem;
  private readonly draft: PackageDraft;
  private readonly specs: CaseSpec[];
  private readonly groups?: Group[];
  private readonly skipped: string[];

  constructor(session: Session, problem: Problem, draft: PackageDraft) {
    this.session = session;
    this.problem = problem;
    this.draft = draft;
    const { cases, warnings } = problem.cases();
    session.operation.warn(...problem.warnings, ...warnings);
    this.specs = cases;
    this.groups = groupsOf(problem.settings, cases);
    this.skipped = [...problem.skipped, 'the statement: write it in problem_statement/problem.en.tex'];
  }

  async write(): Promise<Contents> {
    const { problem, specs, skipped } = this;
    const obstacle = obstacleIn(problem, specs);
    if (obstacle) throw new ReefError(`${problem.id} cannot be a Kattis package: ${obstacle}`);
    await this.writeJudge();
    await this.writeValidators();
    const largestAnswerMb = await this.writeData();
    const solvers = await this.writeSubmissions(await this.judgeSolvers());
    for (const [route, text] of Object.entries(configFiles(problem, this.groups !== undefined, largestAnswerMb)))
      this.draft.write(route, text);
    if (problem.settings.allowances ?? problem.workspace.allowances)
      skipped.push('the extra time and memory of slower languages');
    const names = [...specs, ...problem.solvers, ...(this.groups ?? [])].map(({ name }) => name);
    if (names.some((name) => /\P{ASCII}/u.test(name)))
      skipped.push('the letters in names that are not ASCII, which Kattis does not allow');
    return { cases: specs.length, solvers, skipped: [...new Set(skipped)] };
  }

  private async writeJudge(): Promise<void> {
    const { session, problem, skipped } = this;
    const role = problem.interactor ? 'interactor' : 'checker';
    const judge = problem[role];
    if (judge) this.writeProgram(`output_validators/${role}`, await helperFiles(session, problem, judge, role));
    else if (!this.keepsPresentationErrors())
      skipped.push('PE: Kattis compares tokens, and accepts any white space between them');
    if (judge?.trim) skipped.push('the trimming of white space before the checker');
  }

  private async writeValidators(): Promise<void> {
    const { session, problem, skipped } = this;
    const { descriptionPath, validators } = problem;
    const programName = nameGiver(['description']);
    let count = 0;
    if (descriptionPath !== undefined) {
      this.writeProgram('input_validators/description', await descriptionValidator(session, problem, descriptionPath));
      count++;
    }
    for (const validator of validators) {
      const files = await this.orNoted('a validator', helperFiles(session, problem, validator, 'validator'));
      if (files === undefined) continue;
      this.writeProgram(`input_validators/${programName(slug(stemOf(validator.path)) || 'validator')}`, files);
      count++;
    }
    if (count === 0) skipped.push('an input validator, which Kattis requires: describe the input in input.ts');
  }

  /** Returns the size of the largest answer, in MB. */
  private async writeData(): Promise<number> {
    const { problem, specs, draft } = this;
    const answers = new Answers(this.session, problem);
    await answers.casesFor(specs);
    let largest = 0;
    for (const { route, settings, cases } of layOutData(problem, specs, this.groups, this.skipped)) {
      if (Object.keys(settings).length > 0) draft.write(`${route}/testdata.yaml`, yamlOf(settings));
      for (const { name, spec } of cases) {
        const { inputPath, answerPath } = await answers.caseFor(spec);
        draft.copyClean(`${route}/${name}.in`, inputPath);
        if (answerPath === undefined) draft.write(`${route}/${name}.ans`, '');
        else draft.copyClean(`${route}/${name}.ans`, answerPath);
        if ([inputPath, answerPath].some((path) => path !== undefined && isInOtherEncoding(path)))
          this.skipped.push(`the encoding of the case ${spec.name}: it is not UTF-8, and Kattis compares bytes`);
        largest = Math.max(largest, answerPath === undefined ? 0 : statSync(answerPath).size);
        await this.session.operation.checkpoint();
      }
    }
    return largest / MB;
  }

  /** Only running a solver tells which folder's rule it meets. */
  private judgeSolvers(): Promise<TestDocument> {
    const { session, problem, specs: cases, groups } = this;
    const rows = problem.solvers.map((solver) => ({
      problem,
      solver,
      cases,
      caseCount: cases.length,
      stored: true,
      groups,
    }));
    return runMatrix(session, { rows, errors: [], warnings: [] }, { emit: (event) => session.operation.emit(event) });
  }

  private async writeSubmissions(judged: TestDocument): Promise<Contents['solvers']> {
    const { session, problem, skipped } = this;
    if (this.groups && judged.results.some(({ award }) => award))
      throw new ReefError(
        `${problem.id} cannot be exported: its checker awards points, and Reef cannot carry those over.`,
      );
    const programName = nameGiver();
    const written: Contents['solvers'] = [];
    for (const [at, result] of solverResultsOf(judged).entries()) {
      const solver = problem.solvers[at];
      const place = verdictFolderOf(result, this.keepsPresentationErrors());
      if ('reason' in place) {
        skipped.push(`the solver ${solver.name}, which ${place.reason}`);
        continue;
      }
      const files = await this.orNoted(`the solver ${solver.name}`, programFiles(session, problem, solver));
      if (files === undefined) continue;
      this.writeProgram(`submissions/${place.folder}/${programName(slug(solver.name) || 'solver')}`, files);
      written.push({ solver: solver.name, folder: place.folder });
    }
    if (written.some(({ folder }) => folder === 'accepted')) return written;
    throw new ReefError(
      `${problem.id} cannot be a Kattis package: no solver passes every case. "reef test" shows why.`,
    );
  }

  private keepsPresentationErrors(): boolean {
    const { checker, interactor, comparison } = this.problem;
    return (checker ?? interactor) !== undefined || ['tokens', 'exact'].includes(comparison.mode);
  }

  /** A program of one file needs no folder, unless Java wants that file's name. */
  private writeProgram(route: string, files: ProgramFiles): void {
    const [[first, code]] = files;
    if (files.length === 1 && extname(first) !== '.java') this.draft.write(route + extname(first), code);
    else for (const [name, content] of files) this.draft.write(`${route}/${name}`, content);
  }

  private orNoted(what: string, making: Promise<ProgramFiles>): Promise<ProgramFiles | undefined> {
    return making.catch((error) => {
      if (!(error instanceof ReefError)) throw error;
      this.skipped.push(`${what}: ${this.session.context.messageOf(error).split('\n').slice(0, 2).join(' ')}`);
      return undefined;
    });
  }
}

/** Larger cases are numbers, and are not worth reading for this. */
function isInOtherEncoding(path: string): boolean {
  return statSync(path).size <= SOURCE_LIMIT_MB * MB && !isUtf8(readCleanBytes(path));
}

/** Why a package would give other verdicts than the problem does, if it would. */
function obstacleIn(
  { settings, checker, interactor, comparison, lacksChecker }: Problem,
  specs: CaseSpec[],
): string | undefined {
  const unanswered = interactor ? undefined : specs.find(({ answer }) => answer === undefined);
  const comparisons = (checker ?? interactor) ? [] : specs.map(({ rules }) => rules?.compare ?? comparison);
  if (specs.length === 0) return 'it has no cases.';
  if (settings.function) return 'its solvers define a function, and Kattis runs whole programs.';
  if (settings.inputFile ?? settings.outputFile)
    return 'it uses named files, and Kattis only has the standard streams.';
  if (checker && interactor) return 'it has both an interactor and a checker, and Kattis runs one program.';
  if (lacksChecker || comparisons.some(({ ignoreOrder }) => ignoreOrder))
    return "Kattis's comparison would reject right outputs. Add a checker.";
  const shared = settings.groups?.find(({ scoring, needs }) => scoring === 'sum' && needs?.length);
  if (shared)
    return `the group "${shared.name}" shares its points among its cases and also needs others, which the legacy format cannot express.`;
  if (specs.some(({ rules }) => rules?.args?.length))
    return 'a case gives the solver arguments, which the legacy format does not allow.';
  return unanswered && `the case ${unanswered.name} has no answer. Add one with "reef answers --save".`;
}
