import { ReefError } from '@reef/core/errors';
import { DEFAULTS } from '@reef/harness/defaults';
import type { ExplainOptions } from '@reef/harness/options';
import { explainText } from '@reef/report/explain-text';
import { stressExitCode } from '@reef/results/exit-codes';
import type { Command } from 'commander';
import { examples, type LimitFlags, limitOptions, repeated, seconds, withLimitFlags } from './flags.ts';
import { paint, printJson, warn } from './output.ts';
import { perform } from './perform.ts';
import { ProgressView } from './progress.ts';
import { withSearchFlags } from './search-flags.ts';

interface ExplainFlags extends LimitFlags, ExplainOptions {
  generator?: string[];
  collection?: string[];
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('[FILE|PROBLEM]', "a solver's file, or a problem's id or folder (default: the problem you are in)")
    .option('--solver <S>', "a solver's name or a file's path")
    .option('--input <FILE>', 'explain this failing input instead of searching for one')
    .option('--hint', 'name the line, and do not show the fix')
    .option('--seconds <N>', `stop trying edits after this long (default: ${DEFAULTS.explain.seconds})`, seconds)
    .option('--problem <ID>', "FILE's problem: a Baekjoon number, SITE/ID, a link or a folder")
    .option(
      '--collection <DIR>',
      'a folder of problems, such as a testcase.ac checkout; can be given several times',
      repeated,
    );
  withLimitFlags(withSearchFlags(command, DEFAULTS.explain.shrinkSeconds))
    .option('--json', 'print the result as JSON')
    .addHelpText(
      'after',
      examples(
        'reef explain a.py --reference brute.py',
        'reef explain 1912.py --collection testcase-ac --hint',
        'reef explain 21609 --solver mine.cpp',
      ),
    )
    .action(explain);
}

async function explain(word: string | undefined, flags: ExplainFlags): Promise<void> {
  const { generator: generators, collection: collections, json, ...rest } = flags;
  if (flags.problem !== undefined && word !== undefined && flags.solver !== undefined)
    throw new ReefError('With --problem, name the solver once: as FILE, or with --solver.');
  const named = flags.problem === undefined ? { problem: word } : { solver: word ?? flags.solver };
  const view = new ProgressView();
  const options = { ...rest, ...limitOptions(flags), ...named, generators, collections, onEvent: view.onEvent };
  const document = await perform((engine, signal) => engine.explain({ ...options, signal }));
  view.clear();
  warn(...document.notes);
  process.exitCode = stressExitCode(document);
  if (json) printJson(document);
  else process.stdout.write(explainText(document, paint));
}
