import { reefCommand } from '@reef/core/command-line';
import type { Command } from 'commander';
import { examples, functionName, type LimitFlags, limitOptions, withLimitFlags } from './flags.ts';
import { say } from './output.ts';
import { perform } from './perform.ts';

interface NewFlags extends LimitFlags {
  title?: string;
  url?: string;
  language?: string;
  function?: string;
}

export function define(command: Command): void {
  withLimitFlags(command)
    .argument('<ID>', 'the name of its folder in problems/')
    .option('--title <TEXT>', "the problem's title")
    .option('--function <NAME>', 'the function that solvers define, in place of reading and printing', functionName)
    .option('--url <URL>', 'where its statement is')
    .option('--language <NAME>', "the first solver's language, by name or extension (default: typescript)")
    .addHelpText(
      'after',
      examples(
        'reef new 16236 --title "Baby Shark" --time-limit 2000 --memory-limit 512',
        'reef new abc300_a --language cpp',
      ),
    )
    .action(create);
}

async function create(id: string, flags: NewFlags): Promise<void> {
  const { folder, paths } = await perform((engine, signal) =>
    engine.addProblem({ ...flags, ...limitOptions(flags), id, signal }),
  );
  say(
    `Made ${folder}: ${paths.join(', ')}`,
    `Write the solver, add a case with "${reefCommand(process, 'case', id)}", and judge it with "${reefCommand(process, 'test', id)}".`,
  );
}
