import { ReefError } from '@reef/core/errors';
import { DEFAULTS } from '@reef/harness/defaults';
import type { StressOptions } from '@reef/harness/options';
import { keptLines, stressText } from '@reef/report/stress-text';
import { stressExitCode } from '@reef/results/exit-codes';
import type { Command } from 'commander';
import { Option } from 'commander';
import {
  DEBUG_HELP,
  examples,
  type LimitFlags,
  limitOptions,
  repeated,
  seconds,
  sizeOrMax,
  withLimitFlags,
} from './flags.ts';
import { paint, printJson, say, show, warn } from './output.ts';
import { perform } from './perform.ts';
import { ProgressView } from './progress.ts';
import { withSearchFlags } from './search-flags.ts';

interface StressFlags extends LimitFlags, Omit<StressOptions, 'solver'> {
  solver?: string[];
  generator?: string[];
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('[FILE|PROBLEM]', "a solver's file, or a problem's id or folder (default: the problem you are in)")
    .option('--solver <S>', "a solver's name or a file's path", repeated)
    .option('--command <CMD>', 'stress a command instead of a source file');
  withLimitFlags(withSearchFlags(command, DEFAULTS.stress.shrinkSeconds))
    .option(
      '--seconds <N>',
      `stop searching after this long (default: ${DEFAULTS.stress.seconds}, unless --runs is given)`,
      seconds,
    )

    .option('--size <N>', 'use only this size, or "max"', sizeOrMax)

    .addOption(
      new Option('--slowest', 'look for the input on which the solver takes longest').conflicts(['input', 'debug']),
    )
    .option('--debug', DEBUG_HELP)
    .option('--input <FILE>', 'shrink this failing input instead of searching')

    .option('--no-save', 'do not store the counterexample as a case')
    .option('--json', 'print the result as JSON')
    .addHelpText(
      'after',
      examples(
        'reef stress a.cpp --reference brute.py',
        'reef stress a.cpp --reference brute.py --generator gen.py',
        'reef stress 21609 --solver mine.cpp',
        'reef stress 21609 --solver fast --slowest',
      ),
    )
    .action(stress);
}

async function stress(problem: string | undefined, flags: StressFlags): Promise<void> {
  const { solver: [solver, ...others] = [], generator: generators, json, ...rest } = flags;
  if (others.length > 0) throw new ReefError('Name one solver. --solver was given more than once.');
  const view = new ProgressView();
  const options = { ...rest, ...limitOptions(flags), problem, solver, generators, onEvent: view.onEvent };
  const document = await perform((engine, signal) => engine.stress({ ...options, signal }));
  view.clear();
  warn(...document.notes);
  process.exitCode = stressExitCode(document);
  if (json) return printJson(document);
  process.stdout.write(stressText(document, paint, show));
  if (document.kept) say(...keptLines(document.kept, show));
}
