import { ReefError } from '@reef/core/errors';
import { hashOf } from '@reef/core/hash';
import { stemOf } from '@reef/core/paths';
import { readBytes } from '@reef/core/read-file';
import { writeAtomically } from '@reef/core/write-file';
import { SOURCE_LIMIT_MB } from '@reef/languages/program';
import type { Case, CaseRules, CaseSpec, CaseText } from '@reef/problem/case-spec';
import { isPlanned, specOf } from '@reef/problem/case-spec';
import { answerPathFor, findStoredCases, isStarter } from '@reef/problem/cases';
import { readProblemSettings, readReef } from '@reef/problem/formats/reef';
import { fitsGroups } from '@reef/problem/groups';
import type { Problem } from '@reef/problem/problem';
import { isCaseNameTaken, lacksAnswer, storeCase } from '@reef/problem/store-case';
import { Answers } from '../../cases/answers.ts';
import { CaseJudge } from '../../judge/case-judge.ts';
import { BrokenReference, Reference } from '../../judge/reference.ts';
import type { Session } from '../../judge/session.ts';
import type { SettingsEdit } from '../edit-settings.ts';
import { editSettings } from '../edit-settings.ts';
import type { ImportRecord } from './import-record.ts';
import type { Notes } from './merge.ts';
import { contradicts, hasAnswer, readCase, StoredInputs } from './stored-inputs.ts';

interface Copying {
  /** The source. Only its own references compute answers. */
  problem: Problem;
  folder: string;
  record: ImportRecord;
  notes: Notes;
  openSession(): Promise<Session>;
}

/** Stores a problem's cases, running its programs for the inputs and the answers that it lacks. Returns how many. */
export async function importCases(copying: Copying): Promise<number> {
  const { problem, folder, record, notes } = copying;
  const { context } = problem.workspace;
  const settings = await readProblemSettings(folder);
  const storedRules = new Map(Object.entries(settings.cases ?? {}));
  const earlier = findStoredCases(context, folder)
    .cases.filter((stored) => !isStarter(stored))
    .map((stored) => ({ ...stored, rules: storedRules.get(stored.name) }));
  const { cases, warnings } = problem.cases();
  notes.warnings.push(...warnings);
  let answers: Answers | undefined;
  const made = async () => {
    answers ??= new Answers(await copying.openSession(), problem);
    return answers;
  };
  if (problem.references.length > 0 && earlier.length > 0) await reviewAnswers(copying, earlier, await made());

  let stored: StoredInputs | undefined;
  const edits: SettingsEdit[] = [];
  let added = 0;
  // The plan is among the settings, which are carried over. An earlier import may have planned what is now a file.
  const isInPlan = (spec: CaseSpec) => isPlanned(spec) || settings.plan?.some(({ name }) => name === spec.name);
  for (const spec of cases.filter((one) => !isInPlan(one))) {
    const { name, input: from, rules } = spec;
    const given = spec.answer?.kind === 'reference' ? undefined : spec.answer && bytesOf(spec.answer);
    const content = from.kind === 'program' ? readBytes(from.source.path, SOURCE_LIMIT_MB) : bytesOf(from);
    const noting = (what: string) => (error: unknown) => {
      if (!(error instanceof ReefError)) throw error;
      const cause = error instanceof BrokenReference ? error.summary : context.messageOf(error);
      notes.skipped.push(`${what}: ${cause.split('\n').slice(0, 2).join(' ')}`);
      return undefined;
    };
    // Earlier releases took a sample's empty answer for none, and recorded the two alike.
    const isEmptySample = spec.answer?.kind === 'text' && spec.answer.text === '';
    await record.once(
      hashOf(
        from.kind === 'program' ? 'printed-case' : isEmptySample ? 'empty-answer' : 'case',
        name,
        content,
        given ?? '',
      ),
      async () => {
        const input =
          from.kind === 'program' ? await (await made()).inputPathOf(spec).then(readCase, noting(name)) : content;
        if (input === undefined) return false;
        const answer =
          spec.answer?.kind === 'reference'
            ? await (await made())
                .caseToKeep(spec)
                .then(
                  ({ answerPath }) => (answerPath === undefined ? undefined : readCase(answerPath)),
                  noting(`an answer for ${name}`),
                )
            : given;
        if (lacksAnswer(problem, answer)) {
          notes.skipped.push(`the case ${name}, which has no answer`);
          return false;
        }
        stored ??= new StoredInputs(earlier);
        const twins = stored.casesWith(input);
        const alike = rules === undefined ? twins.filter((twin) => earlier.some((one) => one === twin)) : [];
        if (alike.some((twin) => hasAnswer(twin, answer))) return true;
        const unanswered = alike.find((twin) => !twin.answerPath && !twin.rules && twin.inputPath.endsWith('.in'));
        if (unanswered && answer) {
          unanswered.answerPath = answerPathFor(unanswered.inputPath);
          writeAtomically(unanswered.answerPath, answer);
          await nameContradictions(copying, unanswered.answerPath, answer, undefined, twins);
          added++;
          return true;
        }
        const target = { ...problem, settings, saveTo: folder, ownCaseName: undefined };
        if (!fitsGroups(settings, isCaseNameTaken(target, name) ? `${name}-2` : name)) {
          notes.skipped.push(`the case ${name}, whose copy would be in no group`);
          return false;
        }
        const path = storeCase(target, { name, input, answer });
        stored.add({ name: stemOf(path), inputPath: path, answerPath: answer && answerPathFor(path), rules }, input);
        if (given) await nameContradictions(copying, answerPathFor(path), given, rules, twins);
        if (rules) edits.push([['cases', stemOf(path)], rules]);
        added++;
        return true;
      },
    );
  }
  await editSettings(folder, edits);
  return added;
}

/** Both cases stay, since only the user can tell which is right. `twins` have the same input as the new case. */
async function nameContradictions(
  { problem, folder, notes }: Copying,
  answerPath: string,
  answer: Buffer,
  rules: CaseRules | undefined,
  twins: Case[],
): Promise<void> {
  if (twins.length === 0) return;
  const { show } = problem.workspace.context;
  const target = await readReef(folder, problem.id, problem.workspace).catch((error) => {
    if (error instanceof ReefError) return problem;
    throw error;
  });
  const others = twins.filter((twin) => contradicts(target, twin, answer, rules));
  if (others.length > 0)
    notes.warnings.push(
      `${show(answerPath)} contradicts ${others.map((twin) => show(twin.answerPath as string)).join(' and ')}: the same input has a different answer, so no solver can pass. Delete the wrong case or, if both are right, add a checker.`,
    );
}

/** Answers that are there already may have come from an untested solution. Those that are missing are computed. */
async function reviewAnswers(
  { problem, notes, openSession }: Copying,
  earlier: Case[],
  answers: Answers,
): Promise<void> {
  const { context } = problem.workspace;
  const disagreeing: string[] = [];
  try {
    const session = await openSession();
    const reference = await Reference.forAnswers(session, problem);
    if (reference === undefined) return;
    const judge = await CaseJudge.prepare(session, problem);
    for (const stored of earlier) {
      if (stored.answerPath !== undefined) {
        const { verdict } = await context.scratch.borrow((runFolder) =>
          judge.judge(reference.built, stored, runFolder),
        );
        if (verdict !== 'AC') disagreeing.push(context.show(stored.answerPath));
      } else if (stored.inputPath.endsWith('.in')) {
        const { answerPath } = await answers.caseToKeep({ ...specOf(stored), answer: { kind: 'reference' } });
        stored.answerPath = answerPathFor(stored.inputPath);
        writeAtomically(stored.answerPath, readCase(answerPath as string));
      }
    }
  } catch (error) {
    if (!(error instanceof ReefError)) throw error;
    notes.warnings.push(`the stored answers were not all checked: ${context.messageOf(error).split('\n')[0]}`);
  }
  if (disagreeing.length > 0)
    notes.warnings.push(
      `the source's reference disagrees with ${disagreeing.join(', ')}. Delete those that are wrong, and import again to have them computed.`,
    );
}

function bytesOf(part: CaseText): Buffer {
  return part.kind === 'text' ? Buffer.from(part.text) : readCase(part.path);
}
