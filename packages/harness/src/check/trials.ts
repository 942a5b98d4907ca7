import { hashOf, hashOfFile } from '@reef/core/hash';
import { statIfPresent } from '@reef/core/paths';
import type { CaseSpec } from '@reef/problem/case-spec';
import { isSampleCase } from '@reef/problem/cases';
import { isRejection } from '@reef/results/verdict';
import { Answers } from '../cases/answers.ts';
import type { BuiltSolver } from '../judge/built-solver.ts';
import { passOverBrokenParts } from '../stress/broken-parts.ts';
import type { Counterexample } from '../stress/probe.ts';
import { Search, type SearchOptions } from '../stress/search.ts';
import type { SearchSetup } from '../stress/search-setup.ts';

export const MOST_TRIALS = 50;
/** After this many, trials end when their time is spent. */
const FEWEST_TRIALS = 10;
const TRIALS_MS = 5000;
const REFERENCE_PATIENCE_MS = 2000;

export type TrialOptions = Omit<SearchOptions, 'generators'>;

export type Failure = Pick<Counterexample, 'verdict' | 'actual'> & { stderr?: string };

/** One input to try. It has not been validated, so it condemns no solution. */
export interface Trial {
  isSample: boolean;
  /** Absent for a case with no answer, on which a solution can crash but cannot pass. */
  answerHash?: string;
  /** From a fresh process. */
  failureOf(built: BuiltSolver): Promise<Failure | undefined>;
}

/**
 * A few inputs to try a solution on before it is judged: the samples, generated inputs, and then the other stored
 * cases. Where no case is named as a sample, the smallest stands for one. What a broken problem cannot make is left
 * out, and the search reports it.
 */
export async function* trialsOf(setup: SearchSetup, options: TrialOptions): AsyncGenerator<Trial> {
  const deadline = performance.now() + TRIALS_MS;
  let count = 0;
  for await (const make of candidatesOf(setup, options)) {
    const trial = await make().catch(passOverBrokenParts);
    if (trial) yield trial;
    if (++count === MOST_TRIALS || (count >= FEWEST_TRIALS && performance.now() > deadline)) return;
  }
}

async function* candidatesOf(
  { session, problem, probe, inputs }: SearchSetup,
  options: TrialOptions,
): AsyncGenerator<() => Promise<Trial>> {
  const answers = new Answers(session, problem);
  const stored = (spec: CaseSpec, isSample: boolean) => async (): Promise<Trial> => {
    const mayAsk = spec.answer === undefined && probe.reference;
    const files = await answers.caseFor(mayAsk ? { ...spec, answer: { kind: 'reference' } } : spec);
    const answerPath = probe.judge.outputJudge ? files.answerPath : files.inputPath;
    const failureOf = async (built: BuiltSolver) => {
      const { verdict, detail, actual = Buffer.alloc(0) } = await probe.runOnCase(built, files);
      return isRejection(verdict) ? { verdict, actual, stderr: detail?.stderr } : undefined;
    };
    return { isSample, answerHash: answerPath && (await hashOfFile(answerPath)), failureOf };
  };
  const specs = problem.cases().cases.toSorted((a, b) => bytesOf(a) - bytesOf(b));
  const named = specs.filter(isSampleCase);
  const samples = named.length > 0 ? named : specs.slice(0, 1);
  for (const spec of samples) yield stored(spec, true);

  // Reef's own inputs may be large, and few of them are like those that a solution was written for.
  const generators = probe.canJudgeNewInputs ? inputs.generatorNames.filter((name) => !inputs.isOwn(name)) : [];
  const search = new Search(probe, inputs, { ...options, generators });
  for await (const input of search.samples(generators.length > 0 ? MOST_TRIALS : 0, () => options.signal.aborted))
    yield async () => {
      const expected = await probe.answer(input, REFERENCE_PATIENCE_MS);
      const failureOf = async (built: BuiltSolver) => {
        const { failure } = await probe.runOnce(built, input, expected);
        return failure && { verdict: failure.verdict, actual: failure.actual, stderr: failure.detail.stderr };
      };
      return { isSample: false, answerHash: hashOf(expected ?? input), failureOf };
    };
  for (const spec of specs) if (!samples.includes(spec)) yield stored(spec, false);
}

function bytesOf({ input }: CaseSpec): number {
  if (input.kind === 'file') return statIfPresent(input.path)?.size ?? 0;
  return input.kind === 'text' ? input.text.length : Number.MAX_SAFE_INTEGER;
}
