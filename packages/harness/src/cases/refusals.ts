// The files that a setter stores to test the validators and the checker.
import { dirname, join } from 'node:path';
import { FileError } from '@reef/core/errors';
import { listFilesDeep } from '@reef/core/list-files';
import { relativePath } from '@reef/core/paths';
import { suggestion } from '@reef/core/suggest';
import { specOf } from '@reef/problem/case-spec';
import { readCleanBytes } from '@reef/problem/clean-text';
import type { Problem } from '@reef/problem/problem';
import type { Refusal } from '@reef/results/validate-document';
import { isWrongOutput } from '@reef/results/verdict';
import type { Inputs } from '../inputs/inputs.ts';
import { CaseJudge } from '../judge/case-judge.ts';
import type { Session } from '../judge/session.ts';
import type { Answers } from './answers.ts';
import { refusalOfCase } from './validate-case.ts';

/** Each file of `invalid-inputs/`. One in a folder that is named for a group need only be invalid in that group. */
export async function tryInvalidInputs(problem: Problem, inputs: Inputs): Promise<Refusal[]> {
  const home = join(problem.folder, 'invalid-inputs');
  const refusals: Refusal[] = [];
  for (const path of filesIn(problem, home)) {
    const group = problem.settings.groups?.find(({ name }) => name === folderOf(home, path));
    if (group === undefined && problem.settings.groups && dirname(path) !== home)
      throw new FileError(path, (name) => `${name} lies in a folder that is not named for a group.`);
    const spec = { ...specOf({ name: path, inputPath: path }), groups: group && [group.name] };
    const refusal = await refusalOfCase(problem, inputs, spec, path);
    const message = refusal?.why ?? 'it must be refused, but it counts as valid';
    refusals.push({
      problem: problem.id,
      file: problem.workspace.context.show(path),
      refused: refusal?.isTimeout === false,
      message,
    });
  }
  return refusals;
}

/** Each file of `wrong-outputs/CASE/`, as an output for that case. */
export async function tryWrongOutputs(session: Session, problem: Problem, answers: Answers): Promise<Refusal[]> {
  const home = join(problem.folder, 'wrong-outputs');
  const files = filesIn(problem, home);
  if (files.length === 0) return [];
  const { outputJudge } = await CaseJudge.prepare(session, problem);
  if (outputJudge === undefined)
    throw new FileError(home, (name) => `${name} cannot be used, since an interactor judges no stored output.`);
  outputJudge.cool();
  const { cases } = problem.cases();
  const refusals: Refusal[] = [];
  for (const path of files) {
    const spec = cases.find(({ name }) => name === folderOf(home, path));
    const { inputPath, answerPath, rules } = spec ? await answers.caseFor(spec) : {};
    if (inputPath === undefined || answerPath === undefined) {
      const hint = suggestion(
        folderOf(home, path),
        cases.map(({ name }) => name),
      );
      throw new FileError(
        path,
        (name) => `${name} must lie in a folder that is named for a case with an answer.${hint}`,
      );
    }
    const [input, answer, output] = [inputPath, answerPath, path].map(readCleanBytes);
    const verdict = await outputJudge.judgeOutput(input, answer, output, rules);
    const refused = isWrongOutput(verdict);
    const message = refused
      ? verdict
      : `it must be rejected, but ${verdict === 'AC' ? 'it is accepted' : 'the checker broke on it'}`;
    refusals.push({ problem: problem.id, file: session.context.show(path), refused, message });
  }
  return refusals;
}

/** Another tool's problem may mean something else by these folders. */
function filesIn({ folder, saveTo, looseFile }: Problem, home: string): string[] {
  return saveTo === folder && looseFile === undefined ? listFilesDeep(home) : [];
}

function folderOf(home: string, path: string): string {
  return relativePath(home, dirname(path)).normalize();
}
