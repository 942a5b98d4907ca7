import type { Command } from 'commander';
import { examples } from './flags.ts';
import { say } from './output.ts';
import { perform } from './perform.ts';
import { ProgressView } from './progress.ts';

interface DescribeFlags {
  validator?: string;
  save?: boolean;
}

export function define(command: Command): void {
  command
    .argument('[FILE|PROBLEM]', "a solver's file, or a problem's id or folder (default: the problem you are in)")
    .option('--validator <FILE>', 'a program that exits 0 for a valid input')
    .option('--save', "write it to the problem's input.ts")
    .addHelpText('after', examples('reef describe a.py', 'reef describe a.py --save'))
    .action(describe);
}

async function describe(problem: string | undefined, flags: DescribeFlags): Promise<void> {
  const { onEvent } = new ProgressView();
  const { source, file } = await perform((engine, signal) => engine.describe({ ...flags, problem, signal, onEvent }));
  if (file === undefined) process.stdout.write(source);
  else say(`Saved as ${file}. Check its bounds against the statement.`);
}
