import { ReefError } from '@reef/core/errors';
import { checkWritable, writeAtomically } from '@reef/core/write-file';
import { MAX_JOBS } from '@reef/harness/defaults';
import { junitXml } from '@reef/report/junit';
import { testExitCode } from '@reef/results/exit-codes';
import type { Notice, TestDocument } from '@reef/results/test-document';
import { type Command, InvalidArgumentError } from 'commander';
import {
  COMPARE_HELP,
  comparison,
  DEBUG_HELP,
  examples,
  FUNCTION_HELP,
  functionName,
  type LimitFlags,
  limitOptions,
  repeated,
  type SelectionFlags,
  selectionOptions,
  wholeNumber,
  withLimitFlags,
} from './flags.ts';
import { paint, printMatrix, printNotices } from './output.ts';
import { perform } from './perform.ts';
import { ProgressView } from './progress.ts';

interface TestFlags extends SelectionFlags, LimitFlags {
  jobs?: number;
  compare?: string;
  shard?: { index: number; count: number };
  junit?: string;
  json?: boolean;
  watch?: boolean;
  verbose?: boolean;
  debug?: boolean;
}

export function define(command: Command): void {
  withLimitFlags(command)
    .argument('[PROBLEM...]', 'ids, folders or source files (default: the current problem, or else all)')
    .option('--solver <S>', "a solver's name or a file's path; repeats", repeated)
    .option('--command <CMD>', 'judge a command instead of a source file')
    .option('--cases <DIR>', 'use these cases instead of the stored ones')
    .option(
      '--case <NAME>',
      'use only this case, or those that fit a pattern such as "sample-*"; can be given several times',
      repeated,
    )
    .option('--input <FILE>', "use this input, with the answer beside it or else the reference's; repeats", repeated)
    .option('--compare <MODE>', COMPARE_HELP, comparison)
    .option('--function <NAME>', FUNCTION_HELP, functionName)
    .option('--debug', DEBUG_HELP)
    .option('--verbose', 'show every case with its time, memory and standard error')
    .option('--jobs <N>', 'how many runs at once (default: the number of cores)', wholeNumber(1, MAX_JOBS))
    .option('--shard <I/N>', 'judge only part I of N', parseShard)
    .option('--junit <FILE>', 'also write JUnit XML')
    .option('--json', 'print the results as JSON')
    .option('--watch', 'judge again whatever a saved file affects')
    .addHelpText(
      'after',
      examples(
        'reef test',
        'reef test a.cpp --debug',
        'reef test 21609 --solver mine.cpp --watch',
        'reef test ./a-folder --command "ruby sol.rb"',
      ),
    )
    .action(test);
}

async function test(problems: string[], flags: TestFlags): Promise<void> {
  if (flags.watch && flags.json) throw new ReefError('--json prints one document, so it cannot go with --watch.');
  if (flags.junit !== undefined) checkWritable(flags.junit);
  const view = new ProgressView();
  const { compare, debug, verbose, jobs, shard, json = false } = flags;
  const options = {
    problems,
    ...selectionOptions(flags),
    ...limitOptions(flags),
    compare,
    debug,
    verbose,
    jobs,
    shard,
    previews: json,
    onEvent: view.onEvent,
  };
  const print = (document: TestDocument) => {
    view.clear();
    printMatrix(document, { json, verbose, showExpected: flags.solver !== undefined });
    if (flags.junit !== undefined) writeAtomically(flags.junit, junitXml(document));
    process.exitCode = testExitCode(document);
  };
  if (!flags.watch) return print(await perform((engine, signal) => engine.test({ ...options, signal })));
  const onResults = (document: TestDocument) => {
    print(document);
    process.stdout.write(`${paint('dim', 'Watching for changes. Ctrl-C ends.')}\n\n`);
  };
  const onErrors = (errors: Notice[]) => printNotices({ warnings: [], errors });
  await perform((engine, signal) => engine.watch({ ...options, signal, onResults, onErrors }));
}

function parseShard(text: string): TestFlags['shard'] {
  const [index, count] = /^(\d{1,6})\/(\d{1,6})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError('Expected I/N with I from 1 to N, such as 2/4.');
}
