import { counted } from '@reef/core/units';
import { EXPORT_FORMATS } from '@reef/results/export-document';
import { type Command, Option } from 'commander';
import { examples } from './flags.ts';
import { printJson, say } from './output.ts';
import { perform } from './perform.ts';
import { ProgressView } from './progress.ts';

export function define(command: Command): void {
  command
    .argument('[PROBLEM]', 'an id or a folder')
    .addOption(new Option('--format <NAME>', 'the format to write').choices(EXPORT_FORMATS).makeOptionMandatory())
    .requiredOption('--out <PATH>', 'a new folder, or a new file that ends in .zip')
    .option('--json', 'print the results as JSON')
    .addHelpText('after', examples('reef export 21609 --format kattis --out sharks.zip'))
    .action(exportProblem);
}

async function exportProblem(problem: string | undefined, flags: { out: string; json?: boolean }): Promise<void> {
  const view = new ProgressView();
  const document = await perform((engine, signal) =>
    engine.exportProblem({ problem, out: flags.out, onEvent: view.onEvent, signal }),
  ).finally(() => view.clear());
  if (flags.json) return printJson(document);
  const { out, cases, solvers, skipped } = document;
  say(
    `Wrote ${out}, with ${counted(cases, 'case')} and ${counted(solvers.length, 'solver')}.`,
    ...skipped.map((note) => `  not carried over: ${note}`),
  );
}
