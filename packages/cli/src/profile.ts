import { DEFAULTS } from '@reef/harness/defaults';
import type { ProfileOptions } from '@reef/harness/options';
import { profileText } from '@reef/report/profile-text';
import { profileExitCode } from '@reef/results/exit-codes';
import { type Command, Option } from 'commander';
import { examples, FUNCTION_HELP, functionName, seconds } from './flags.ts';
import { paint, printJson, warn } from './output.ts';
import { perform } from './perform.ts';
import { ProgressView } from './progress.ts';

export function define(command: Command): void {
  command
    .argument('[FILE|PROBLEM]', "a solver's file, or a problem's id or folder (default: the problem you are in)")
    .option('--solver <S>', "a solver's name or a file's path (default: the reference)")
    .option('--case <NAME>', 'run this case (default: the slowest, or else a generated input of the largest size)')
    .addOption(new Option('--input <FILE>', 'run this input').conflicts('case'))
    .option('--function <NAME>', FUNCTION_HELP, functionName)
    .option('--seconds <N>', 'stop after this long, and show what was seen', seconds, DEFAULTS.profileSeconds)
    .option('--json', 'print the result as JSON')
    .addHelpText('after', examples('reef profile a.py --input big.in', 'reef profile 21609 --solver reference'))
    .action(profile);
}

async function profile(problem: string | undefined, { json, ...flags }: ProfileOptions & { json?: boolean }) {
  const view = new ProgressView();
  const document = await perform((engine, signal) =>
    engine.profile({ ...flags, problem, signal, onEvent: view.onEvent }),
  );
  view.clear();
  warn(...document.notes);
  process.exitCode = profileExitCode(document);
  if (json) printJson(document);
  else process.stdout.write(profileText(document, paint));
}
