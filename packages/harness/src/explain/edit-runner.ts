import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MB } from '@reef/core/read-file';
import { writeScratchFile } from '@reef/core/scratch';
import type { Launchable, Limits } from '@reef/runner/run';
import { type Captured, WarmServer } from '@reef/runner/warm-server';
import type { BuiltSolver } from '../judge/built-solver.ts';
import type { Session } from '../judge/session.ts';
import { mayServe } from '../judge/warm-program.ts';

/** An edit that prints for ever is cut off here. */
const OUTPUT_MB = 32;
const TRACE_BYTES = 2 * MB;
/** What a program may take beyond the limit that it keeps itself, as for its start-up. */
const GRACE_MS = 400;
const WARM_INPUT_BYTES = MB;

/** Which edit a program of many edits is to run as. In Python, `number` is the line that `text` replaces. */
export interface Choice {
  number: number;
  text?: string;
}

export const UNCHANGED: Choice = { number: 0 };
/** The source as it is, which also tells standard error of each line that it reaches. */
export const TRACED: Choice = { number: -1 };

/** Without a choice, the program is an ordinary one. */
export interface EditRun {
  choice?: Choice;
  limitMs: number;
}

function argumentsFor({ choice, limitMs }: EditRun): string[] {
  if (choice === undefined) return [];
  return [String(choice.number), String(limitMs), ...(choice.text === undefined ? [] : [choice.text])];
}

/** Runs one program many times, with one warm server for each run at once. A server that an edit ends is replaced. */
export class EditRunner {
  private readonly session: Session;
  private readonly built: BuiltSolver;
  private readonly limits: Limits;
  private readonly idle: WarmServer[] = [];
  private launchable?: Promise<Launchable | undefined>;
  /** How many servers in a row have ended before they served a run. */
  private stillborn = 0;

  /** No run is given more than `longestMs`. */
  constructor(session: Session, built: BuiltSolver, longestMs: number) {
    this.session = session;
    this.built = built;
    this.limits = {
      ...built.limits,
      timeMs: 2 * (longestMs + GRACE_MS),
      outputMb: Math.min(built.limits.outputMb, OUTPUT_MB),
    };
  }

  /** Nothing if it ended its server, as one does that uses too much memory. */
  async run(input: Buffer, how: EditRun): Promise<Captured | undefined> {
    const server = input.length <= WARM_INPUT_BYTES ? (this.idle.pop() ?? (await this.startServer())) : undefined;
    if (server === undefined) return this.runCold(input, how);
    const captured = await server.run(input, argumentsFor(how));
    this.stillborn = server.served > 0 ? 0 : this.stillborn + 1;
    if (server.alive) this.idle.push(server);
    return captured ?? (server.served > 0 ? undefined : this.runCold(input, how));
  }

  /** In a fresh process, with much of its standard error. */
  runCold(input: Buffer, how: EditRun): Promise<Captured> {
    const { runner, context } = this.session;
    return context.scratch.borrow(async (runFolder) => {
      const [stdinPath, stdoutPath] = [join(runFolder, 'edit.in'), join(runFolder, 'edit.out')];
      writeScratchFile(stdinPath, input);
      const { program } = this.built;
      const run = await runner.run({
        program,
        limits: this.limits,
        args: argumentsFor(how),
        stdinPath,
        stdoutPath,
        stderrBytes: TRACE_BYTES,
      });
      return { run, output: readFileSync(stdoutPath) };
    });
  }

  close(): void {
    for (const server of this.idle.splice(0)) server.close();
  }

  private async startServer(): Promise<WarmServer | undefined> {
    const { runner } = this.session;
    if (!mayServe(runner, this.built.program) || this.stillborn >= 3) return undefined;
    this.launchable ??= this.built.program.serve?.();
    const launchable = await this.launchable;
    return launchable && WarmServer.start(runner, launchable, this.limits);
  }
}
