import { readFileSync, statSync } from 'node:fs';
import { ReefError } from '@reef/core/errors';
import { EXIT } from '@reef/core/exit-status';
import { writeAtomically } from '@reef/core/write-file';
import type { Case } from '@reef/problem/case-spec';
import { answerPathFor, isSampleCase } from '@reef/problem/cases';
import { cleanFile } from '@reef/problem/clean-text';
import { rulesOf } from '@reef/problem/comparison';
import { loadOneProblem } from '@reef/problem/locate';
import { folderToSaveIn, type Problem } from '@reef/problem/problem';
import type { AnswersDocument, ChangedAnswer } from '@reef/results/answers-document';
import { answersExitCode } from '@reef/results/exit-codes';
import { Answers } from '../cases/answers.ts';
import { withFileSource } from '../compare/byte-source.ts';
import { comparerFor } from '../compare/comparer.ts';
import { CaseJudge } from '../judge/case-judge.ts';
import { chooseCases } from '../judge/plan.ts';
import { Reference } from '../judge/reference.ts';
import { runModeOf } from '../judge/run-mode.ts';
import { Session } from '../judge/session.ts';
import type { Operation } from '../operation.ts';
import type { CallOptions, Selection } from '../options.ts';

export interface RecomputeOptions extends CallOptions, Pick<Selection, 'cases'> {
  problem?: string;
  save?: boolean;
}

/** Sets the stored answers against what the reference prints and, with `save`, replaces those that differ. */
export async function recomputeAnswers(operation: Operation, options: RecomputeOptions): Promise<AnswersDocument> {
  const { context, workspaces } = operation;
  const problem = await loadOneProblem(workspaces, options.problem);
  if (options.save) folderToSaveIn(problem);
  if (!runModeOf(problem).runsAlone) throw new ReefError(`${problem.id} is interactive, so its cases have no answers.`);
  const session = await Session.open(operation, problem.workspace);
  const answers = new Answers(session, problem);
  const passes = async (sample: Case) => {
    const [judge, { built }] = await Promise.all([
      CaseJudge.prepare(session, problem),
      Reference.open(session, problem),
    ]);
    return (await context.scratch.borrow((runFolder) => judge.judge(built, sample, runFolder))).verdict === 'AC';
  };
  const changes: ChangedAnswer[] = [];
  const writes: { from: string; to: string }[] = [];
  let answered = 0;
  const chosen = chooseCases(problem, options).cases.filter(({ input }) => input.kind === 'file');
  if (chosen.length === 0)
    throw new ReefError(`None of those cases of ${problem.id} is stored, so none has a stored answer.`);
  // The samples guard every save, whichever cases were chosen.
  const samples = options.save
    ? problem
        .cases()
        .cases.filter(
          ({ name, answer }) =>
            answer?.kind === 'file' && isSampleCase({ name }) && !chosen.some((one) => one.name === name),
        )
    : [];
  for (const spec of [...samples, ...chosen]) {
    if (spec.input.kind !== 'file') continue;
    const computed = { ...spec, answer: { kind: 'reference' } } as const;
    const from = (await answers.caseFor(computed)).answerPath as string;
    const stored = spec.answer?.kind === 'file' ? spec.answer.path : undefined;
    const message = stored === undefined ? 'it has no answer yet' : await differenceOf(problem, stored, from);
    answered++;
    await operation.checkpoint();
    if (message === undefined) continue;
    const isKept = stored !== undefined && isSampleCase(spec);
    // The reference may print a sample's answer in another right way.
    if (isKept && (await passes(await answers.caseFor(spec)))) continue;
    if (isKept && options.save)
      throw new ReefError(`The reference fails the sample ${spec.name}, so no answer was changed: ${message}`);
    const to = stored ?? answerPathFor(spec.input.path);
    const status = isKept ? 'kept' : options.save ? 'saved' : 'differs';
    changes.push({ case: spec.name, file: context.show(to), status, message });
    if (status !== 'saved') continue;
    if (statSync(from).size === 0)
      throw new ReefError(
        `The reference prints nothing for ${spec.name}, so no answer was changed. If that is right, empty the file yourself.`,
      );
    await answers.caseToKeep(computed);
    writes.push({ from, to });
  }
  // Only now, so that a failure on any case changes nothing.
  for (const { from, to } of writes) writeAtomically(to, readFileSync(from));
  return { version: 1, ok: answersExitCode({ changes }) === EXIT.ok, problem: problem.id, answered, changes };
}

function differenceOf({ settings, workspace }: Problem, stored: string, computed: string): Promise<string | undefined> {
  return workspace.context.scratch.borrow(async (folder) => {
    const mismatch = withFileSource(cleanFile(stored, `${folder}/answer`).path, (before) =>
      withFileSource(computed, (after) => comparerFor(settings)(before, after, rulesOf('lines'))),
    );
    return mismatch?.message;
  });
}
