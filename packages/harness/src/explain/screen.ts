import { statSync } from 'node:fs';
import { remembered } from '@reef/core/memo';
import { MB } from '@reef/core/read-file';
import type { CaseRules } from '@reef/problem/case-spec';
import { isStarterSpec } from '@reef/problem/cases';
import { readCleanBytes } from '@reef/problem/clean-text';
import { succeeded } from '@reef/runner/run';
import type { Captured } from '@reef/runner/warm-server';
import { Answers } from '../cases/answers.ts';
import { inputBytes, inputText } from '../inputs/input-text.ts';
import { passOverBrokenParts } from '../stress/broken-parts.ts';
import type { Counterexample } from '../stress/probe.ts';
import { Search } from '../stress/search.ts';
import type { SearchSetup } from '../stress/search-setup.ts';

export const SMALL_INPUT_BYTES = 16 * 1024;
const SMALL_SIZE = 8;
const SLOW_MS = 150;
const MOST_STORED = 60;
const GENERATED = { count: 40, ms: 3000, patienceMs: 500 };

/** An input with its answer. */
export interface Example {
  input: Buffer;
  expected?: Buffer;
  rules?: CaseRules;
}

/** The inputs that an edit must pass before it is worth a real build and a search. One that refutes an edit moves up. */
export class Screen {
  readonly counterexample: Example;
  private readonly setup: SearchSetup;
  private readonly signal: AbortSignal;
  private readonly slowness = new Map<Example, Promise<boolean>>();
  private others?: Promise<Example[]>;

  constructor(setup: SearchSetup, failure: Counterexample, signal: AbortSignal) {
    this.setup = setup;
    this.counterexample = exampleOf(failure);
    this.signal = signal;
  }

  /** All but the counterexample. They are only made once an edit has passed that. */
  examples(): Promise<Example[]> {
    this.others ??= this.gather();
    return this.others;
  }

  async add(refutation: Counterexample): Promise<void> {
    (await this.examples()).unshift(exampleOf(refutation));
  }

  async passes(run: (input: Buffer, isFirst: boolean) => Promise<Captured | undefined>): Promise<boolean> {
    if (!(await this.isRight(this.counterexample, await run(this.counterexample.input, true)))) return false;
    const examples = await this.examples();
    for (const example of [...examples]) {
      if (this.slowness.get(example) && (await this.isSlow(example))) continue;
      const captured = await run(example.input, false);
      if (await this.isRight(example, captured)) continue;
      if (!(captured && succeeded(captured.run)) && (await this.isSlow(example))) continue;
      examples.unshift(...examples.splice(examples.indexOf(example), 1));
      return false;
    }
    return true;
  }

  /** A checker that fails on an edit's output has not accepted it. */
  async isRight({ input, expected, rules }: Example, captured: Captured | undefined): Promise<boolean> {
    if (captured === undefined || !succeeded(captured.run)) return false;
    if (expected === undefined) return true;
    const judging = this.setup.probe.judge.outputJudge?.judgeOutput(input, expected, captured.output, rules);
    return (await judging?.catch(passOverBrokenParts)) === 'AC';
  }

  /** Whether even a program that is meant to be right takes long on it, so that an edit may have been cut off unfairly. */
  private isSlow(example: Example): Promise<boolean> {
    const { probe } = this.setup;
    return remembered(this.slowness, example, async () => {
      const built = probe.reference?.built ?? probe.solver;
      const limits = { ...built.limits, timeMs: SLOW_MS };
      const running = probe.runOnce({ ...built, limits }, inputText(example.input));
      return (await running.catch(passOverBrokenParts))?.verdict === 'TLE';
    });
  }

  private async gather(): Promise<Example[]> {
    return [...(await this.stored()), ...(await this.generated())];
  }

  private async stored(): Promise<Example[]> {
    const { session, problem } = this.setup;
    const answers = new Answers(session, problem);
    const examples: Example[] = [];
    for (const spec of problem.cases().cases) {
      const { input, answer, rules } = spec;
      if (input.kind === 'program' || answer === undefined || rules?.args || isStarterSpec(spec)) continue;
      if (input.kind === 'file' && statSync(input.path).size > SMALL_INPUT_BYTES) continue;
      const files = await answers.caseFor(spec).catch(passOverBrokenParts);
      if (files?.answerPath && statSync(files.answerPath).size <= MB)
        examples.push({ input: readCleanBytes(files.inputPath), expected: readCleanBytes(files.answerPath), rules });
      if (examples.length === MOST_STORED) break;
    }
    return examples;
  }

  private async generated(): Promise<Example[]> {
    const { probe, inputs } = this.setup;
    if (probe.reference === undefined || inputs.generatorNames.length === 0) return [];
    // A program would take a size as its second argument, which it may not expect.
    const programs = inputs.generatorNames.filter((name) => inputs.isProgram(name));
    const hasPrograms = programs.length > 0;
    const end = performance.now() + GENERATED.ms;
    const search = new Search(probe, inputs, {
      seed: 0,
      runs: GENERATED.count,
      seconds: GENERATED.ms / 1000,
      generators: hasPrograms ? programs : inputs.generatorNames,
      maxSize: hasPrograms ? undefined : SMALL_SIZE,
      signal: this.signal,
      onProgress() {},
    });
    const examples: Example[] = [];
    for await (const text of search.samples(GENERATED.count, () => this.signal.aborted || performance.now() > end)) {
      if (text.length > SMALL_INPUT_BYTES) continue;
      const expected = await probe.answer(text, GENERATED.patienceMs).catch(passOverBrokenParts);
      if (expected) examples.push({ input: inputBytes(text), expected });
    }
    return examples;
  }
}

function exampleOf({ input, expected }: Counterexample): Example {
  return { input: inputBytes(input), expected };
}
