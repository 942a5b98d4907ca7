import type { Captured } from '@reef/runner/warm-server';
import { type EditRunner, TRACED, UNCHANGED } from './edit-runner.ts';
import { Trace } from './trace.ts';

/** Shows what the source does as it is, through a program of its edits. */
export class Tracer {
  private readonly runner: EditRunner;
  private readonly limitMs: number;

  constructor(runner: EditRunner, limitMs: number) {
    this.runner = runner;
    this.limitMs = limitMs;
  }

  /** Nothing if the run reached no line. */
  async trace(input: Buffer): Promise<{ trace: Trace; captured: Captured } | undefined> {
    const captured = await this.runner.runCold(input, { choice: TRACED, limitMs: this.limitMs });
    const trace = new Trace(String(captured.run.stderr));
    return trace.lines.size > 0 ? { trace, captured } : undefined;
  }

  async outputOf(input: Buffer): Promise<string> {
    return String((await this.runner.runCold(input, { choice: UNCHANGED, limitMs: this.limitMs })).output);
  }
}
