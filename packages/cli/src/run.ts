import { fstatSync } from 'node:fs';
import { isatty } from 'node:tty';
import { visible } from '@reef/core/visible';
import { runExitCode } from '@reef/results/exit-codes';
import type { Command } from 'commander';
import {
  DEBUG_HELP,
  examples,
  FUNCTION_HELP,
  functionName,
  type LimitFlags,
  limitOptions,
  withLimitFlags,
} from './flags.ts';
import { perform } from './perform.ts';
import { ProgressView } from './progress.ts';
import { inputReader } from './read-input.ts';

interface RunFlags extends LimitFlags {
  input?: string;
  function?: string;
  debug?: boolean;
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
  const terminal = {
    input: canHandOver(0) ? 0 : process.stdin,
    output: isatty(1) ? 1 : process.stdout,
    onStderr: (text: string) => process.stderr.write(text),
  };
  const options = { ...flags, ...limitOptions(flags), file, terminal, onEvent: new ProgressView().onEvent };
  const document = await perform((engine, signal) =>
    engine.run({ ...options, signal, readInput: inputReader(signal) }),
  );
  process.stderr.write(`${visible(document.message)}\n`);
  process.exitCode = runExitCode(document);
}

/** Anything else may be a socket, which a program cannot open as /dev/stdin, so it goes through a pipe. */
function canHandOver(fd: number): boolean {
  try {
    return isatty(fd) || fstatSync(fd).isFile() || fstatSync(fd).isFIFO();
  } catch {
    return false;
  }
}
