import type { ReefEvent, Task } from '@reef/harness/events';
import { progressText } from '@reef/report/progress-text';
import { warn } from './output.ts';
import { StatusLine } from './status-line.ts';

type Finished = Extract<ReefEvent, { type: 'finished' }>;

/** Shows an operation's events on standard error. */
export class ProgressView {
  readonly line = new StatusLine();
  private readonly runsLeft = new Map<string, number>();
  private total = 0;
  private done = 0;
  private survivors = 0;

  readonly onEvent = (event: ReefEvent): void => {
    if (event.type === 'planned') this.plan(event.tasks);
    else if (event.type === 'finished') this.finish(event);
    else if (event.type === 'warning') {
      this.line.clear();
      warn(event.message);
    } else if (event.type === 'progress') {
      const { task, progress } = event;
      if (task.kind === 'benchmark') this.line.milestone(`${task.problem}: ${progressText(progress)}`);
      else this.line.update(() => progressText(progress));
    }
  };

  /** Ends the live line, and starts the counts afresh. */
  clear(): void {
    this.line.clear();
    this.total = this.done = this.survivors = 0;
  }

  private plan(tasks: Task[]): void {
    if (tasks.some(({ kind }) => kind === 'build')) this.line.update(() => 'Building');
    for (const task of tasks) {
      if (task.kind === 'run' || task.kind === 'mutant') this.total++;
      if (task.kind === 'run') this.runsLeft.set(task.problem, (this.runsLeft.get(task.problem) ?? 0) + 1);
    }
  }

  private finish({ task, built, cell, mutant }: Finished): void {
    if (task.kind === 'build' && built) this.line.update(() => `Built ${task.problem} ${task.solver}`);
    if (task.kind === 'mutant') {
      if (mutant?.status === 'undecided') this.survivors++;
      const status = `[${++this.done}/${this.total}] mutants; ${this.survivors} survive the stored cases`;
      this.line.update(() => status);
    }
    if (cell === undefined) return;
    const status = `[${++this.done}/${this.total}] ${cell.problem}`;
    this.runsLeft.set(cell.problem, (this.runsLeft.get(cell.problem) ?? 0) - 1);
    if (this.runsLeft.get(cell.problem) === 0) this.line.milestone(`${status} judged`);
    else this.line.update(() => `${status} ${cell.solver} ${cell.case}: ${cell.verdict}`);
  }
}
