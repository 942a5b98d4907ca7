import { fstatSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isatty } from 'node:tty';
import { checkedSize, MB, openForReading } from '@reef/core/read-file';
import { scratchFolder, writeScratchFile } from '@reef/core/scratch';
import { formatBytes, formatMs } from '@reef/core/units';
import { visible } from '@reef/core/visible';
import { crashLineOf } from '@reef/harness/judge/crash-line';
import type { LimitFlags } from '@reef/harness/judge/limits';
import { Session } from '@reef/harness/judge/session';
import { refusalIn } from '@reef/languages/function-call';
import type { Program } from '@reef/languages/program';
import { CompileError, SOURCE_LIMIT_MB } from '@reef/languages/program';
import { loadOneProblem } from '@reef/problem/locate';
import { withOverrides } from '@reef/problem/overrides';
import type { Limits, Run, Runner } from '@reef/runner/run';
import { DAY_MS, describeEnding, succeeded } from '@reef/runner/run';
import type { Command } from 'commander';
import { DEBUG_HELP, examples, FUNCTION_HELP, functionName, withLimitFlags } from './flags.ts';
import { warn } from './output.ts';
import { readInput } from './read-input.ts';

/** A program that is only being tried out gets at least this long. */
const LEAST_TIME_MS = 10_000;

interface RunFlags extends LimitFlags {
  input?: string;
  function?: string;
}

export function define(command: Command): void {
  withLimitFlags(command)
    .argument('<FILE>', 'a source file')
    .option('--input <FILE>', 'read this file (default: standard input, typed or piped)')
    .option('--function <NAME>', FUNCTION_HELP, functionName)
    .option('--debug', DEBUG_HELP)
    .addHelpText('after', examples('reef run a.cpp', 'reef run a.cpp --input a1.in --debug'))
    .action(run);
}

async function run(file: string, flags: RunFlags): Promise<void> {
  checkedSize(file, SOURCE_LIMIT_MB);
  const { problem } = withOverrides(await loadOneProblem(resolve(file)), { function: flags.function });
  const session = await Session.open(problem.workspace, { debug: flags.debug });
  const built = await session.buildSolver(problem, problem.solvers[0], flags).catch((error) => {
    if (!(error instanceof CompileError)) throw error;
    process.stderr.write(`${visible(`CE: ${file} does not compile:\n${error.message}`)}\n`);
  });
  process.exitCode = 1;
  if (!built) return;
  const { program } = built;
  if (program.warnings) warn(`the compiler says:\n${program.warnings}`);
  const limits = {
    ...built.limits,
    timeMs: flags.timeLimit ?? Math.max(LEAST_TIME_MS, built.limits.timeMs),
    wallMs: DAY_MS,
  };
  // A module's `solve` takes its input whole.
  const input = flags.input ?? (program.modulePath ? '-' : undefined);
  const inputPath = input && join(scratchFolder(), 'input');
  if (inputPath) writeScratchFile(inputPath, await readInput(input as string, 'the input'));

  const result = await runAttached(session.runner, program, limits, inputPath);
  const finding = succeeded(result) ? undefined : crashLineOf(program, result);
  const isBare = !flags.debug && result.ending.kind === 'signal' && result.ending.signal === 'SIGSEGV';
  const cost = [
    result.cpuMs !== null && `${formatMs(result.cpuMs)} CPU`,
    `${formatMs(result.wallMs)} wall`,
    result.peakRssBytes !== null && formatBytes(result.peakRssBytes),
  ];
  const lines = [
    finding,
    `${file} ${describeEnding(result, limits)}: ${cost.filter(Boolean).join(', ')}`,
    isBare && '--debug shows the line.',
  ];
  process.stderr.write(`${visible(lines.filter(Boolean).join('\n'))}\n`);
  process.exitCode = succeeded(result) ? 0 : refusalIn(result) ? 2 : 1;
}

/** In the current folder, as by hand. A terminal is handed over, so that output comes a line at a time. */
async function runAttached(runner: Runner, program: Program, limits: Limits, inputPath?: string): Promise<Run> {
  const stdinFd = inputPath ? openForReading(inputPath) : canHandOver(0) ? 0 : undefined;
  let held = '';
  const decoder = new TextDecoder();
  const show = (text: string) => process.stderr.write(program.tidy?.(text) ?? text);
  const running = await runner.start({
    program: { ...program, env: { ...program.env, REEF_CALL: program.modulePath ? 'yes' : 'no' } },
    limits,
    workFolder: process.cwd(),
    stdinFd,
    stdoutFd: isatty(1) ? 1 : undefined,
    stderrBytes: limits.outputMb * MB,
    onStderr(bytes) {
      // Whole lines, so that a stack trace can be made to name the user's files.
      const text = held + decoder.decode(bytes, { stream: true });
      held = text.slice(text.lastIndexOf('\n') + 1);
      show(text.slice(0, text.length - held.length));
    },
  });
  if (stdinFd === undefined) process.stdin.pipe(running.stdin);
  process.stdout.on('error', running.stop);
  const passed = isatty(1)
    ? undefined
    : new Promise((ended) => running.stdout.on('close', ended).pipe(process.stdout, { end: false }));
  const [result] = await Promise.all([running.done, passed]);
  if (held) show(`${held}\n`);
  return result;
}

/** Anything else may be a socket, which a program cannot open as /dev/stdin, so it goes through a pipe. */
function canHandOver(fd: number): boolean {
  try {
    return isatty(fd) || fstatSync(fd).isFile() || fstatSync(fd).isFIFO();
  } catch {
    return false;
  }
}
