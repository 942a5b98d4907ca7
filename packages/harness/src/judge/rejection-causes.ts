import type { Context } from '@reef/core/context';
import type { Program } from '@reef/languages/program';
import { DENIAL_NOTE } from '@reef/runner/confinement';
import { type Run, succeeded } from '@reef/runner/run';
import type { CaseRunner } from './case-runner.ts';
import { crashLineOf } from './crash-line.ts';

/** The runner, whose rejections also name a cause that the verdict hides: a thread that died, or a debug build. */
export function withRejectionCauses(context: Context, runner: CaseRunner): CaseRunner {
  return {
    helpers: runner.helpers,
    outputJudge: runner.outputJudge,
    async run(solver, prepared) {
      const outcome = await runner.run(solver, prepared);
      const { detail, run } = outcome;
      if (detail === undefined || run === undefined) return outcome;
      const lines = [
        await deadThreadIn(context, solver.program, run),
        detail.message,
        debugCostIn(solver.program, run),
        run.denial && succeeded(run) && DENIAL_NOTE,
      ];
      const verdict = run.denial === 'shown' && run.exceeded === null ? 'FAIL' : outcome.verdict;
      return { ...outcome, verdict, detail: { ...detail, message: lines.filter(Boolean).join('\n') } };
    },
  };
}

/** Why a debug build that went over a limit may be right all the same. */
export function debugCostIn({ debugCost }: Program, { exceeded }: Run): string | undefined {
  if (debugCost === undefined || exceeded === null || exceeded === 'output') return undefined;
  return `The checks of --debug may be the cause: ${debugCost}.\nRun it without --debug to judge its time and memory.`;
}

async function deadThreadIn(context: Context, program: Program, run: Run): Promise<string | undefined> {
  if (!succeeded(run) || !program.language?.threadCrashSign?.test(run.stderr.toString())) return undefined;
  const finding = await crashLineOf(context, program, run);
  return `${finding}\nThis error ended a thread, but the exit code was still 0. So a judge looks only at the output.`;
}
