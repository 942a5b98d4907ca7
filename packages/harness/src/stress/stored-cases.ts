import { isUtf8 } from 'node:buffer';
import { statSync } from 'node:fs';
import { statIfPresent } from '@reef/core/paths';
import { MB, readRange } from '@reef/core/read-file';
import type { Case, CaseSpec } from '@reef/problem/case-spec';
import { isStarterSpec } from '@reef/problem/cases';
import { cleanBytes, readCleanBytes } from '@reef/problem/clean-text';
import type { Problem } from '@reef/problem/problem';
import { hasSavedAnswerOfOne } from '@reef/problem/store-case';
import { SAVED_ANSWER_TEXT } from '@reef/results/caveats';
import type { Detail } from '@reef/results/test-document';
import { isOverLimit } from '@reef/results/verdict';
import type { Answers } from '../cases/answers.ts';
import { inputBytes, inputText } from '../inputs/input-text.ts';
import { disagreement, type Reference, SlowReference } from '../judge/reference.ts';
import type { Probe } from './probe.ts';
import type { Found } from './search.ts';
import { SearchNotes } from './search-notes.ts';

const TEXT_LIMIT_MB = 128;

export interface StoredFailure extends Found {
  stored: Case;
  /** Whether `failure.input` is the whole input, and fails under the problem's usual rules, so that it can be shrunk. */
  isPlain: boolean;
  /** Whether one reference made the answer, now or when a search saved it. */
  isAnswerComputed: boolean;
}

/** A problem's stored cases, judged as files, so that a large one takes no memory. */
export class StoredCases {
  runs = 0;
  readonly notes = new SearchNotes();
  private readonly probe: Probe;
  private readonly answers: Answers;
  private readonly specs: CaseSpec[];
  private readonly problem: Problem;

  constructor(probe: Probe, answers: Answers, problem: Problem) {
    this.probe = probe;
    this.problem = problem;
    this.answers = answers;
    const bytes = ({ input }: CaseSpec) =>
      input.kind === 'file'
        ? (statIfPresent(input.path)?.size ?? 0)
        : input.kind === 'text'
          ? input.text.length
          : Number.MAX_VALUE;
    // A new problem's starter case is about another problem.
    this.specs = problem
      .cases()
      .cases.filter((spec) => !isStarterSpec(spec))
      .sort((a, b) => bytes(a) - bytes(b));
  }

  /** The cases that reject the solver, smallest first. */
  async *failures(
    stopped: () => boolean,
    onCase?: (name: string) => void,
    onlyPath?: string,
  ): AsyncGenerator<StoredFailure> {
    const { probe } = this;
    for (const spec of this.specs) {
      if (stopped()) return;
      if (onlyPath !== undefined && !(spec.input.kind === 'file' && spec.input.path === onlyPath)) continue;
      onCase?.(spec.name);
      const mayAsk = spec.answer === undefined && probe.reference;
      const stored = await this.answers
        .caseFor(mayAsk ? { ...spec, answer: { kind: 'reference' } } : spec)
        .catch((error) => {
          if (!(error instanceof SlowReference)) throw error;
          this.notes.add({ kind: 'reference-slow-on-case', case: spec.name });
        });
      const failure = stored && (await this.failureOn(stored));
      if (failure)
        yield {
          ...failure,
          isAnswerComputed:
            spec.answer === undefined || spec.answer.kind === 'reference' || hasSavedAnswerOfOne(this.problem, spec),
        };
    }
  }

  /** Before a solver is blamed, the reference must pass the answers that it did not make itself. */
  async requireReferencePasses(only?: Case): Promise<void> {
    const { probe } = this;
    const { reference } = probe;
    for (const spec of reference ? this.specs : []) {
      if (spec.answer === undefined || spec.answer.kind === 'reference' || (only && only.name !== spec.name)) continue;
      const stored = await this.answers.caseFor(spec);
      const outcome = await probe.runOnCase((reference as Reference).built, stored);
      if (outcome.verdict === 'AC' || isOverLimit(outcome.verdict)) continue;
      const advice = hasSavedAnswerOfOne(this.problem, spec) ? SAVED_ANSWER_TEXT : undefined;
      throw disagreement(reference as Reference, outcome, `the stored case ${spec.name}`, advice);
    }
  }

  /** The file of a stored case that has just this input. */
  fileWith(text: string): string | undefined {
    const bytes = inputBytes(text);
    return this.specs
      .flatMap(({ input }) => (input.kind === 'file' ? input.path : []))
      .find((path) => statSync(path).size <= 4 * bytes.length + 8 && readCleanBytes(path).equals(bytes));
  }

  private async failureOn(stored: Case): Promise<Omit<StoredFailure, 'isAnswerComputed'> | undefined> {
    const { verdict, detail, actual } = await this.probe.runOnCase(this.probe.solver, stored);
    if (verdict !== 'UNCHECKED') this.runs++;
    if (actual === undefined) return undefined;
    const start = (path: string) => cleanBytes(readRange(path, 0, Math.min(statSync(path).size, TEXT_LIMIT_MB * MB)));
    const bytes = start(stored.inputPath);
    const failure = {
      input: inputText(bytes),
      expected: stored.answerPath ? start(stored.answerPath) : undefined,
      actual,
      verdict,
      detail: detail as Detail,
    };
    const isPlain = isUtf8(bytes) && bytes.length < TEXT_LIMIT_MB * MB && stored.rules === undefined;
    return { failure, origin: `the stored case ${stored.name}`, stored, isPlain };
  }
}
