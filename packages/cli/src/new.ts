import { reefCommand } from '@reef/core/command-line';
import { shownPath } from '@reef/core/paths';
import { newProblem } from '@reef/harness/authoring/new-problem';
import type { LimitFlags } from '@reef/harness/judge/limits';
import { requireWorkspace } from '@reef/problem/workspace';
import type { Command } from 'commander';
import { examples, functionName, withLimitFlags } from './flags.ts';
import { say } from './output.ts';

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

async function create(
  id: string,
  { title, url, timeLimit, memoryLimit, language, function: called }: NewFlags,
): Promise<void> {
  const settings = { title, url, timeLimitMs: timeLimit, memoryLimitMb: memoryLimit, function: called };
  const { folder, paths } = await newProblem(await requireWorkspace(), id, settings, language);
  say(
    `Made ${shownPath(folder)}: ${paths.sort().join(', ')}`,
    `Write the solver, add a case with "${reefCommand('case', id)}", and judge it with "${reefCommand('test', id)}".`,
  );
}
