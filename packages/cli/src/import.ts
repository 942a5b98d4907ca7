import { ReefError } from '@reef/core/errors';
import { shownPath } from '@reef/core/paths';
import { counted } from '@reef/core/units';
import { Importer } from '@reef/harness/authoring/import/importer';
import { discover } from '@reef/problem/formats/discover';
import { requireWorkspace } from '@reef/problem/workspace';
import type { Command } from 'commander';
import { examples } from './flags.ts';
import { importLines } from './import-text.ts';
import { printNotices, say, warn } from './output.ts';
import { Progress } from './progress.ts';

export function define(command: Command): void {
  command
    .argument('<PATH...>', 'a testcase.ac folder, a Kattis package, a BaekjoonHub archive, or a Companion or cph file')
    .option('--id <ID>', "the problem's id, where PATH is one problem")
    .option('--language <NAME>', 'the starter for a problem that comes with no solver', 'typescript')
    .addHelpText(
      'after',
      examples('reef import ../testcase-ac/testcase/boj/21609', 'reef import ../my-baekjoonhub-repo'),
    )
    .action(importPath);
}

async function importPath(paths: string[], flags: { id?: string; language: string }): Promise<void> {
  const workspace = await requireWorkspace();
  const importer = new Importer(workspace, flags.language);
  const sources = paths.map((path) => discover(path, workspace));
  const [found, foreign] = [sources.flatMap((one) => one.found), sources.flatMap((one) => one.foreign)];
  if (flags.id !== undefined && found.length > 1)
    throw new ReefError(`--id names one problem, but there are ${found.length} in ${paths.join(', ')}.`);
  const progress = new Progress();
  const imported = new Map<string, boolean>();
  for (const [at, { path: from, read }] of found.entries()) {
    progress.update(() => `[${at + 1}/${found.length}] ${shownPath(from)}`);
    try {
      const result = await importer.add(await read(), flags.id);
      imported.set(result.id, result.hasCases);
      progress.clear();
      say(`${found.length > 1 ? `[${at + 1}/${found.length}] ` : ''}${importLines(result).join('\n')}`);
    } catch (error) {
      if (!(error instanceof ReefError)) throw error;
      progress.clear();
      const message =
        error.message.includes(shownPath(from)) || error.message.includes(from)
          ? error.message
          : `${shownPath(from)}: ${error.message}`;
      printNotices({ warnings: [], errors: [{ message }] });
      process.exitCode = 2;
    }
    // Lets Ctrl-C through between problems.
    await new Promise(setImmediate);
  }
  progress.update(() => 'Updating the lockfile');
  await importer.finish();
  progress.clear();
  warn(...sources.flatMap(({ source }) => source.refusals.map((note) => `${note}.`)));
  if (foreign.length > 0)
    warn(
      `Left out ${counted(foreign.length, 'problem')} from other sites than Baekjoon, Programmers and SWEA, such as ${shownPath(foreign[0])}.`,
    );
  const bare = [...imported.values()].filter((hasCases) => !hasCases).length;
  if (bare > 0)
    warn(
      `No cases came with ${counted(bare, 'problem')}. "reef test" reports each until it has one; add them with "reef case".`,
    );
  if (found.length > 1) say(`Imported ${counted(imported.size, 'problem')}.`);
}
