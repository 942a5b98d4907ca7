import { listText } from '@reef/report/list-text';
import { errorsExitCode } from '@reef/results/exit-codes';
import type { Command } from 'commander';
import { examples } from './flags.ts';
import { paint, printJson, printNotices } from './output.ts';
import { perform } from './perform.ts';

export function define(command: Command): void {
  command
    .argument('[PROBLEM...]', 'ids or folders (default: the current problem, or else all)')
    .option('--json', 'print the list as JSON')
    .addHelpText('after', examples('reef list', 'reef list 21609 --json'))
    .action(list);
}

async function list(problems: string[], { json }: { json?: boolean }): Promise<void> {
  const document = await perform((engine, signal) => engine.list({ problems, signal }));
  printNotices(document);
  process.exitCode = errorsExitCode(document);
  if (json) printJson(document);
  else process.stdout.write(listText(document, paint));
}
