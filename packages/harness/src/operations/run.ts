import { closeSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { checkedSize, MB, openForReading } from '@reef/core/read-file';
import { writeScratchFile } from '@reef/core/scratch';
import { formatBytes, formatMs } from '@reef/core/units';
import { CompileError, SOURCE_LIMIT_MB } from '@reef/languages/program';
import { loadOneProblem } from '@reef/problem/locate';
import { withOverrides } from '@reef/problem/overrides';
import type { RunDocument } from '@reef/results/run-document';
import type { Run } from '@reef/runner/run';
import { DAY_MS, describeEnding, succeeded } from '@reef/runner/run';
import type { BuiltSolver } from '../judge/built-solver.ts';
import { crashLineOf } from '../judge/crash-line.ts';
import { failureOf } from '../judge/outcome.ts';
import { debugCostIn } from '../judge/rejection-causes.ts';
import { Session } from '../judge/session.ts';
import type { Operation, ReadInput } from '../operation.ts';
import type { CallOptions, LimitOptions } from '../options.ts';
import { profileCommand } from '../profile/profile-command.ts';

/** A program that is only being tried out gets at least this long. */
const LEAST_TIME_MS = 10_000;

/** What the program is attached to. A descriptor is handed over, so that a terminal shows output a line at a time. */
export interface Terminal {
  input: number | Readable;
  output: number | Writable;
  onStderr(text: string): void;
}

export interface RunOptions extends CallOptions, LimitOptions {
  file: string;
  /** A file to read in place of the terminal's input. */
  input?: string;
  function?: string;
  readInput: ReadInput;
  terminal: Terminal;
}

/** Builds one file and runs it in the user's folder, as they would by hand. */
export async function run(operation: Operation, options: RunOptions): Promise<RunDocument> {
  const { context, workspaces } = operation;
  const { file } = options;
  checkedSize(context.resolve(file), SOURCE_LIMIT_MB);
  const { problem } = withOverrides(await loadOneProblem(workspaces, context.resolve(file)), {
    function: options.function,
  });
  const session = await Session.open(operation, problem.workspace, { debug: options.debug });
  const built = await session.buildSolver(problem, problem.solvers[0], options).catch((error) => {
    if (error instanceof CompileError) return error;
    throw error;
  });
  if (built instanceof CompileError)
    return { verdict: 'CE', message: `CE: ${file} does not compile:\n${built.message}` };
  const { program } = built;
  if (program.warnings) operation.warn(`the compiler says:\n${program.warnings}`);
  if (program.confinement)
    operation.warn(
      `${file} is confined, so it runs in an empty folder and not in this one. --sandbox none changes that.`,
    );
  const limits = {
    ...built.limits,
    timeMs: options.timeLimitMs ?? Math.max(LEAST_TIME_MS, built.limits.timeMs),
    wallMs: DAY_MS,
  };
  // A module's `solve` takes its input whole.
  const input = options.input ?? (program.modulePath ? '-' : undefined);
  const inputPath = input && join(context.scratch.folder(), 'input');
  if (inputPath) writeScratchFile(inputPath, await options.readInput(input as string, 'the input'));

  const result = await runAttached(session, { program, limits }, options.terminal, inputPath);
  const finding = succeeded(result) ? undefined : await crashLineOf(context, program, result);
  const isBare = !options.debug && result.ending.kind === 'signal' && result.ending.signal === 'SIGSEGV';
  const cost = [
    result.cpuMs !== null && `${formatMs(result.cpuMs)} CPU`,
    `${formatMs(result.wallMs)} wall`,
    result.peakRssBytes !== null && formatBytes(result.peakRssBytes),
  ];
  const verdict = failureOf(result, limits)?.verdict ?? 'UNCHECKED';
  const named = ['--input', options.input === undefined || options.input === '-' ? 'FILE' : options.input];
  const profile = profileCommand(problem, problem.solvers[0], verdict, named, options);
  const lines = [
    finding,
    `${file} ${describeEnding(result, limits)}: ${cost.filter(Boolean).join(', ')}`,
    isBare && '--debug shows the line.',
    debugCostIn(program, result),
    profile && `profile: ${profile}`,
  ];
  return { verdict, message: lines.filter(Boolean).join('\n') };
}

async function runAttached(
  { runner, context }: Session,
  { program, limits }: BuiltSolver,
  terminal: Terminal,
  inputPath?: string,
): Promise<Run> {
  const input = inputPath ? openForReading(inputPath) : terminal.input;
  const { output } = terminal;
  let held = '';
  const decoder = new TextDecoder();
  const show = (text: string) => terminal.onStderr(program.tidy?.(text) ?? text);
  const running = await runner.start({
    program: { ...program, env: { ...program.env, REEF_CALL: program.modulePath ? 'yes' : 'no' } },
    limits,
    workFolder: context.cwd,
    stdinFd: typeof input === 'number' ? input : undefined,
    stdoutFd: typeof output === 'number' ? output : undefined,
    stderrBytes: limits.outputMb * MB,
    onStderr(bytes) {
      // Whole lines, so that a stack trace can be made to name the user's files.
      const text = held + decoder.decode(bytes, { stream: true });
      held = text.slice(text.lastIndexOf('\n') + 1);
      show(text.slice(0, text.length - held.length));
    },
  });
  if (inputPath) closeSync(input as number);
  if (typeof input !== 'number') input.pipe(running.stdin);
  const passOn = (stream: Writable) =>
    new Promise((ended) => running.stdout.on('close', ended).pipe(stream.on('error', running.stop), { end: false }));
  const [result] = await Promise.all([running.done, typeof output === 'number' ? undefined : passOn(output)]);
  if (held) show(`${held}\n`);
  return result;
}
