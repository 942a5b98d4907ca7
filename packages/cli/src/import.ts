import { counted } from '@reef/core/units';
import { importLines } from '@reef/report/import-text';
import { errorsExitCode } from '@reef/results/exit-codes';
import type { Command } from 'commander';
import { examples } from './flags.ts';
import { printNotices, say } from './output.ts';
import { perform } from './perform.ts';
import { ProgressView } from './progress.ts';

export function define(command: Command): void {
  command
    .argument(
      '<PATH...>',
      'a testcase.ac, Kattis, Polygon or Library Checker problem, a BaekjoonHub archive, or a Companion or cph file',
    )
    .option('--id <ID>', "the problem's id, where PATH is one problem")
    .option('--language <NAME>', 'the language of a first solver, for a problem that has none', 'typescript')
    .addHelpText(
      'after',
      examples('reef import ../testcase-ac/testcase/boj/21609', 'reef import ../my-baekjoonhub-repo'),
    )
    .action(importPath);
}

async function importPath(paths: string[], flags: { id?: string; language: string }): Promise<void> {
  const { line, onEvent } = new ProgressView();
  const document = await perform((engine, signal) =>
    engine.importProblems({
      ...flags,
      paths,
      signal,
      onEvent,
      onStart: ({ position, total, path }) => line.update(() => `[${position}/${total}] ${path}`),
      onImported(result, { position, total }) {
        line.clear();
        say(`${total > 1 ? `[${position}/${total}] ` : ''}${importLines(result).join('\n')}`);
      },
      onError(message) {
        line.clear();
        printNotices({ warnings: [], errors: [{ message }] });
      },
    }),
  );
  process.exitCode = errorsExitCode(document);
  const { imported, errors } = document;
  if (imported.length + errors.length > 1)
    say(`Imported ${counted(new Set(imported.map(({ id }) => id)).size, 'problem')}.`);
}
