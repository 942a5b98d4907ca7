import type { ComparisonRules } from '@reef/problem/comparison';
import type { Problem } from '@reef/problem/problem';
import { BatchRunner } from './batch-runner.ts';
import type { CaseRunner } from './case-runner.ts';
import { openInteractiveRunner } from './interactive-runner.ts';
import { withRejectionCauses } from './rejection-causes.ts';
import type { Session } from './session.ts';

/** How a problem's cases are run. Other code asks a mode or its runner what it can do, and never which it is. */
export interface RunMode {
  name: string;
  /** Whether a solver needs nothing but the input. Only then does the reference's output on an input answer it. */
  runsAlone: boolean;
  open(session: Session, problem: Problem, comparison?: ComparisonRules): Promise<CaseRunner>;
}

const BATCH: RunMode = { name: 'batch', runsAlone: true, open: namingCauses(BatchRunner.open) };
const INTERACTIVE: RunMode = { name: 'interactive', runsAlone: false, open: namingCauses(openInteractiveRunner) };

export function runModeOf({ interactor }: Problem): RunMode {
  return interactor ? INTERACTIVE : BATCH;
}

function namingCauses(open: RunMode['open']): RunMode['open'] {
  return async (session, ...rest) => withRejectionCauses(session.context, await open(session, ...rest));
}
