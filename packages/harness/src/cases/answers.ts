import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { hashOf, hashOfFile } from '@reef/core/hash';
import { visible } from '@reef/core/visible';
import type { Program } from '@reef/languages/program';
import type { SourceFile } from '@reef/languages/source-file';
import { type Case, type CaseSpec, type CaseText, isPlanned } from '@reef/problem/case-spec';
import { validationsOf } from '@reef/problem/groups';
import type { Problem } from '@reef/problem/problem';
import { hasSavedAnswerOfOne, isInferredCase } from '@reef/problem/store-case';
import { INFERRED_CASE_TEXT, SAVED_ANSWER_TEXT, soleReferenceText } from '@reef/results/caveats';
import { isRejection, isWrongOutput } from '@reef/results/verdict';
import pMap from 'p-map';
import type { CaseJudge } from '../judge/case-judge.ts';
import type { Outcome } from '../judge/outcome.ts';
import { Reference } from '../judge/reference.ts';
import { isConfirmed } from '../judge/second-opinion.ts';
import type { Session } from '../judge/session.ts';
import { requireHash } from './require-hash.ts';

/** Turns a problem's cases into files. What must be made is made when it is first asked for, and cached by content. */
export class Answers {
  private readonly session: Session;
  private readonly problem: Problem;
  private readonly made = new WeakMap<CaseSpec, Promise<Case>>();
  private reference?: Promise<Reference | undefined>;
  private validators?: Promise<Program[]>;

  constructor(session: Session, problem: Problem) {
    this.session = session;
    this.problem = problem;
  }

  /** A program that fails to make the input or the answer is a `ReefError`. */
  caseFor(spec: CaseSpec): Promise<Case> {
    if (!this.made.has(spec)) this.made.set(spec, this.make(spec));
    return this.made.get(spec) as Promise<Case>;
  }

  /**
   * Adds to a failure why the case itself may be at fault. A reference whose answer is known to mean nothing is a
   * `ReefError`.
   */
  async withCaveats<T extends Outcome>(spec: CaseSpec, outcome: T, judge: CaseJudge): Promise<T> {
    const { verdict, detail } = outcome;
    if (detail === undefined || !isRejection(verdict)) return outcome;
    const { session, problem } = this;
    const files = await this.caseFor(spec);
    const reference = restsOnReference(spec) && isWrongOutput(verdict) ? await this.reference : undefined;
    const sole =
      reference && !(await isConfirmed({ session, problem, judge }, reference, files)) ? reference : undefined;
    await sole?.requireDefinedResult({ path: files.inputPath }, spec.rules);
    const message = [
      detail.message,
      sole && soleReferenceText(visible(sole.solver.name)),
      isWrongOutput(verdict) && hasSavedAnswerOfOne(problem, spec) && SAVED_ANSWER_TEXT,
      isInferredCase(spec.name) && INFERRED_CASE_TEXT,
    ];
    return { ...outcome, detail: { ...detail, message: message.filter(Boolean).join('\n') } };
  }

  /** A case whose answer is going to be stored, after which nothing questions it. */
  async caseToKeep(spec: CaseSpec): Promise<Case> {
    const made = await this.caseFor(spec);
    if (restsOnReference(spec))
      await (await this.reference)?.requireDefinedResult({ path: made.inputPath }, spec.rules);
    return made;
  }

  casesFor(specs: CaseSpec[]): Promise<Case[]> {
    return pMap(specs, (spec) => this.caseFor(spec), { concurrency: availableParallelism() });
  }
  async inputPathOf(spec: CaseSpec): Promise<string> {
    const { session, problem } = this;
    const { input, sha256 } = spec;
    if (input.kind !== 'program') {
      const path = await this.pathOf(input);
      await requireHash(session.context, spec, 'input', path);
      return path;
    }
    const program = await session.buildPart(problem, input.source, { role: 'helper' });
    const recipe = hashOf('input', program.identity, JSON.stringify([input.planned, sha256?.input]));
    return this.cached(recipe, async (path) => {
      const { writeInput } = await import('./made-inputs.ts');
      await writeInput(session, problem, { ...spec, input }, program, path);
    });
  }

  /** The programs that planned cases among these depend on. Nothing if one of them cannot be built. */
  async programsBehind(specs: CaseSpec[]): Promise<Program[] | undefined> {
    const sources = new Map(specs.filter(isPlanned).map(({ input }) => [input.source.path, input.source]));
    if (sources.size === 0) return [];
    try {
      const reference = await this.answering();
      const makers = await this.built([...sources.values()]);
      return [...makers, ...(await this.validating()), ...(reference ? [reference.built.program] : [])];
    } catch (error) {
      if (error instanceof ReefError) return undefined;
      throw error;
    }
  }

  private built(sources: SourceFile[]): Promise<Program[]> {
    return Promise.all(sources.map((source) => this.session.buildPart(this.problem, source, { role: 'helper' })));
  }

  private validating(): Promise<Program[]> {
    const { validators, descriptionPath: path } = this.problem;
    this.validators ??= this.built([...validators, ...(path === undefined ? [] : [{ path }])]);
    return this.validators;
  }

  private answering(): Promise<Reference | undefined> {
    this.reference ??= Reference.forAnswers(this.session, this.problem);
    return this.reference;
  }

  /** A pass is cached, so the validators only run again when they or the input have changed. */
  private async requireValid(spec: CaseSpec, inputPath: string, inputHash: string): Promise<void> {
    const { session, problem } = this;
    const identities = (await this.validating()).map(({ identity }) => identity);
    if (identities.length === 0) return;
    const asked = JSON.stringify([problem.validators, validationsOf(spec, problem.validators)]);
    await problem.workspace.cache.entry(hashOf('valid', inputHash, asked, ...identities), async () => {
      const [{ Inputs }, { refusalOfCase }] = await Promise.all([
        import('../inputs/inputs.ts'),
        import('./validate-case.ts'),
      ]);
      const inputs = await Inputs.open(session, problem);
      const refusal = await refusalOfCase(problem, inputs, spec, inputPath).finally(() => inputs.close());
      if (refusal) throw new ReefError(`The planned case ${spec.name} is invalid: ${refusal.why}`);
      return { facts: {} };
    });
  }

  private async make(spec: CaseSpec): Promise<Case> {
    const { name, answer, rules } = spec;
    const inputPath = await this.inputPathOf(spec);
    if (answer?.kind !== 'reference')
      return { name, inputPath, answerPath: answer && (await this.pathOf(answer)), rules };
    const inputHash = await hashOfFile(inputPath);
    if (isPlanned(spec)) await this.requireValid(spec, inputPath, inputHash);
    const reference = await this.answering();
    if (reference === undefined) return { name, inputPath, rules };
    const recipe = hashOf(
      'answer',
      reference.built.program.identity,
      inputHash,
      JSON.stringify([rules?.args, spec.sha256?.answer]),
    );
    const answerPath = await this.cached(recipe, async (path) => {
      await reference.answerTo(inputPath, path, rules);
      await requireHash(this.session.context, spec, 'answer', path);
    });
    return { name, inputPath, answerPath, rules };
  }

  private async pathOf(part: CaseText): Promise<string> {
    if (part.kind === 'file') return part.path;
    return this.cached(hashOf('text', part.text), async (path) => writeFileSync(path, part.text));
  }

  private async cached(recipe: string, write: (path: string) => Promise<void>): Promise<string> {
    const { folder } = await this.problem.workspace.cache.entry(recipe, async (draft) => {
      await write(join(draft, 'text'));
      return { facts: {} };
    });
    return join(folder, 'text');
  }
}

/** Whether nothing but the reference says that the answer is right. A hash that the problem states confirms it. */
function restsOnReference({ answer, sha256 }: CaseSpec): boolean {
  return answer?.kind === 'reference' && sha256?.answer === undefined;
}
