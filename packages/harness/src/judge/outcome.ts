import { refusalIn } from '@reef/languages/function-call';
import type { Award, Detail } from '@reef/results/test-document';
import type { Verdict } from '@reef/results/verdict';
import { describeEnding, type Limits, type Run, succeeded } from '@reef/runner/run';
import { stackMbFor } from '@reef/runner/stack-limit';

export interface Outcome {
  verdict: Verdict;
  /** Absent for AC. */
  detail?: Detail;
  run?: Run;
  award?: Award;
  /** Set for a FAIL that comes of a function's result or argument, whose type Reef cannot pass. */
  isUnsupportedType?: boolean;
  /** Of a WA with no tolerance: the first wrong token and what was expected, if both are short. */
  tokens?: { expected: string; actual: string };
  printedNothing?: boolean;
}

const LIMIT_VERDICTS = { cpu: 'TLE', wall: 'TLE', memory: 'MLE', output: 'OLE' } as const;

/** The verdict that a run has earned before its output is read, if any. */
export function failureOf(run: Run, limits: Limits): Outcome | undefined {
  if (succeeded(run)) return undefined;
  if (run.exceeded === null && run.ending.kind === 'stopped') return broken('The run was stopped from outside.');
  const refusal = refusalIn(run);
  if (refusal !== undefined)
    return { ...broken(`The function cannot be judged: ${refusal}.`), isUnsupportedType: true };
  if (run.denial === 'shown' && run.exceeded === null) return broken(`The solver ${describeEnding(run, limits)}.`);
  const verdict = run.exceeded ? LIMIT_VERDICTS[run.exceeded] : 'RE';
  const stackMb = stackMbFor(limits.memoryMb);
  const caveat =
    verdict === 'RE' && stackMb < Math.min(limits.memoryMb, 1000)
      ? `. This system allows it only ${stackMb} MB of stack`
      : '';
  return { verdict, detail: { message: `the solver ${describeEnding(run, limits)}${caveat}` } };
}

export function broken(message: string): Outcome {
  return { verdict: 'FAIL', detail: { message } };
}
