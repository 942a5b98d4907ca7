import { join } from 'node:path';
import { copyToScratch, writeScratchFile } from '@reef/core/scratch';
import type { Program } from '@reef/languages/program';
import type { CaseRules } from '@reef/problem/case-spec';
import type { CleanFile } from '@reef/problem/clean-text';
import type { Verdict } from '@reef/results/verdict';
import type { BuiltSolver } from './built-solver.ts';
import type { CaseFiles } from './checker.ts';
import type { Outcome } from './outcome.ts';

/** One way to run a solver on a case and reach a verdict. `run-mode.ts` chooses one for a problem. */
export interface CaseRunner {
  /** The problem's programs that verdicts depend on. */
  readonly helpers: Program[];
  /** Present if an output can be judged after its run has ended, which warm runs need. */
  readonly outputJudge?: OutputJudge;
  run(solver: BuiltSolver, prepared: PreparedCase): Promise<Outcome>;
}

export interface OutputJudge {
  /** The verdict on an output that is already in memory, by the quickest route. It is a hint. */
  judgeOutput(input: Buffer, answer: Buffer, output: Buffer, rules?: CaseRules): Promise<Verdict>;
  /** From now on, the checker gets a fresh process each time. */
  cool(): void;
}

/** A case with clean files. Its run folder is a scratch folder that serves one run at a time. */
export interface PreparedCase {
  input: CleanFile;
  answer?: CleanFile;
  rules: CaseRules;
  runFolder: string;
}

/** Where a run folder holds the last run's standard output. */
export function outputPathIn(runFolder: string): string {
  return `${runFolder}/output`;
}

/** Copies, because a helper that takes its arguments in another order would overwrite the stored case. */
export function helperFiles({ input, answer, runFolder }: PreparedCase): CaseFiles {
  const copy = (file: CleanFile | undefined, name: string) => {
    const path = join(runFolder, name);
    if (file === undefined || file.bytes) writeScratchFile(path, file?.bytes ?? '');
    else copyToScratch(file.path, path);
    return path;
  };
  return { input: copy(input, 'input-copy'), expected: copy(answer, 'answer-copy'), actual: outputPathIn(runFolder) };
}
