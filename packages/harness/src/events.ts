// What an operation reports while it works. Events are plain data, so they can be sent to another process as JSON.
import type { CheckedSolution } from '@reef/results/check-document';
import type { MutantRecord } from '@reef/results/strength-document';
import type { Cell } from '@reef/results/test-document';
import type { Verdict } from '@reef/results/verdict';

/** One piece of an operation's work. It is planned, then started and then finished, unless the operation ends first. */
export type Task =
  | { kind: 'build'; problem: string; solver: string }
  | { kind: 'run'; problem: string; solver: string; case: string }
  | { kind: 'search'; problem: string; solver: string }
  | { kind: 'edits'; problem: string; solver: string }
  | { kind: 'profile'; problem: string; solver: string }
  | { kind: 'solution'; file: string }
  | { kind: 'mutant'; problem: string; solver: string; line: number; change: string }
  | { kind: 'benchmark'; problem: string };

/** How far a search has come. A limit that was not set is `null`. */
export type SearchProgress =
  | { stage: 'stored-case'; case: string }
  | {
      stage: 'searching';
      runs: number;
      maxRuns: number | null;
      elapsedMs: number;
      maxMs: number | null;
      slowestMs?: number;
    }
  | { stage: 'shrinking'; verdict: Verdict; inputLength: number };

/** How far a long task has come. */
export type Progress =
  | SearchProgress
  | { stage: 'problem-found'; problem: string | null; site?: string; title?: string; folder: string }
  | { stage: 'surviving-mutants'; searched: number; total: number }
  | { stage: 'unrejected-solver'; solver: string }
  | { stage: 'trying-edits'; tried: number; total: number }
  | { stage: 'sampling'; input: string }
  | { stage: 'checking-answers' }
  | { stage: 'commit'; commit: string }
  | { stage: 'workload'; workload: string }
  | { stage: 'size'; size: number };

/** The whole texts of a run that failed. One that is absent, or larger than 256 kB, is left out. */
export interface RunTexts {
  input?: string;
  expected?: string;
  actual?: string;
}

export type TaskOf<Kind> = Extract<Task, { kind: Kind }>;

/** A result has only its own kind's fields, so testing one of them, such as `cell`, tells TypeScript which it is. */
type Only<Fields> = Fields & {
  [Other in Exclude<'built' | 'cell' | 'texts' | 'solution' | 'mutant', keyof Fields>]?: undefined;
};

/** A task with what it came to. A change that does not build, or builds the same program as another, has no `mutant`. */
export type FinishedTask =
  | Only<{ task: TaskOf<'build'>; built: boolean }>
  | Only<{ task: TaskOf<'run'>; cell: Cell; texts?: RunTexts }>
  | Only<{ task: TaskOf<'solution'>; solution: CheckedSolution }>
  | Only<{ task: TaskOf<'mutant'>; mutant?: MutantRecord }>
  | Only<{ task: TaskOf<'search' | 'edits' | 'profile' | 'benchmark'> }>;

export type ReefEvent =
  | { type: 'planned'; tasks: Task[] }
  | { type: 'started'; task: Task }
  | { type: 'progress'; task: Task; progress: Progress }
  | ({ type: 'finished' } & FinishedTask)
  | { type: 'warning'; message: string };
