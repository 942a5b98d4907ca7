import { MAX_SECONDS } from '@reef/harness/defaults';
import type { LimitOptions, Selection } from '@reef/harness/options';
import { FUNCTION_NAME } from '@reef/languages/function-call';
import { COMPARISON_NAMES, parseComparison } from '@reef/problem/comparison';
import { MAX_MEMORY_LIMIT_MB, MAX_TIME_LIMIT_MS } from '@reef/problem/settings';
import { type Command, InvalidArgumentError, Option } from 'commander';

export function examples(...lines: string[]): string {
  return `\nExample${lines.length > 1 ? 's' : ''}:\n${lines.map((line) => `  ${line}`).join('\n')}`;
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(
      `Expected a whole number from ${min}${max < Number.MAX_SAFE_INTEGER ? ` to ${max}` : ' up'}.`,
    );
  };
}

export function seconds(text: string): number {
  if (Number(text) > 0 && Number(text) < MAX_SECONDS) return Number(text);
  throw new InvalidArgumentError('Expected a number of seconds above 0.');
}

export function comparison(text: string): string {
  if (parseComparison(text)) return text;
  throw new InvalidArgumentError(`Expected ${COMPARISON_NAMES}.`);
}

export interface LimitFlags {
  timeLimit?: number;
  memoryLimit?: number;
}

export function limitOptions({ timeLimit, memoryLimit }: LimitFlags): LimitOptions {
  return { timeLimitMs: timeLimit, memoryLimitMb: memoryLimit };
}

export interface SelectionFlags {
  solver?: string[];
  command?: string;
  cases?: string;
  case?: string[];
  input?: string[];
  function?: string;
}

export function selectionOptions(flags: SelectionFlags): Selection {
  const { solver, command, cases, input } = flags;
  return { solvers: solver, command, casesFolder: cases, cases: flags.case, inputs: input, function: flags.function };
}

export function timeLimitOption(help = 'the CPU time limit'): Option {
  return new Option('--time-limit <MS>', help).argParser(wholeNumber(1, MAX_TIME_LIMIT_MS));
}

export function withLimitFlags(command: Command): Command {
  return command
    .addOption(timeLimitOption())
    .option('--memory-limit <MB>', 'the memory limit', wholeNumber(1, MAX_MEMORY_LIMIT_MB));
}

export function sizeOrMax(text: string): number | 'max' {
  return text === 'max' ? text : wholeNumber(1)(text);
}

export function functionName(text: string): string {
  if (FUNCTION_NAME.test(text)) return text;
  throw new InvalidArgumentError('Expected a name such as "solution".');
}

export const COMPARE_HELP = `how to compare outputs: ${COMPARISON_NAMES}`;
export const DEBUG_HELP = 'build with run-time checks, which name the line of a mistake, and relax the limits';
export const FUNCTION_HELP = 'call this function, with one JSON argument from each line of the input';
