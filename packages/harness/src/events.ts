// What an operation reports while it works. Events are plain data, so they can be sent to another process as JSON.
import type { CheckedSolution } from '@reef/results/check-document';
import type { Progress } from '@reef/results/progress';
import type { MutantRecord } from '@reef/results/strength-document';
import type { Cell } from '@reef/results/test-document';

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

export type { Progress, SearchProgress } from '@reef/results/progress';

/** The whole texts of a run that failed. One that is absent, or larger than 256 kB, is left out. */
export interface RunTexts {
  input?: string;
  expected?: string;
  actual?: string;
  /** @internal Where they are whole, for a call that gave an `outputFolder`. */
  files?: { input: string; expected?: string; actual?: string };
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
