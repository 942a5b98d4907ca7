import { DEFAULTS } from '@reef/harness/defaults';
import { benchText } from '@reef/report/bench-text';
import { WORKLOAD_KINDS, type WorkloadKind } from '@reef/results/bench-document';
import { benchExitCode } from '@reef/results/exit-codes';
import { type Command, Option } from 'commander';
import {
  examples,
  FUNCTION_HELP,
  functionName,
  repeated,
  type SelectionFlags,
  seconds,
  selectionOptions,
  timeLimitOption,
} from './flags.ts';
import { paint, printJson, printNotices } from './output.ts';
import { perform } from './perform.ts';
import { ProgressView } from './progress.ts';

interface BenchFlags extends SelectionFlags {
  byCase?: boolean;
  against?: string;
  changed?: boolean;
  history?: string;
  timeLimit?: number;
  only?: WorkloadKind;
  seconds: number;
  scale?: boolean;
  generator?: string;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('[PROBLEM...]', 'ids, folders or source files (default: the current problem, or else all)')
    .option('--solver <S>', "a solver's name or a file's path; repeats", repeated)
    .option('--cases <DIR>', 'use these cases instead of the stored ones')
    .option('--case <NAME>', 'use only this case, or those that fit a pattern; can be given several times', repeated)
    .option('--input <FILE>', "use this input, with the answer beside it or else the reference's; repeats", repeated)
    .addOption(new Option('--command <CMD>', 'race a command too').conflicts(['against', 'scale']))
    .option('--function <NAME>', FUNCTION_HELP, functionName)
    .option('--by-case', 'race on each case alone, and show where each solver wins')
    .option('--against <GIT_REF>', 'race each solver against itself at that revision; exit 1 if one is slower')
    .option('--changed', 'with --against, skip solvers that are built from the same text as then')
    .addOption(
      new Option(
        '--history <GIT_RANGE>',
        "race each solver's versions in these commits, and name where its speed changed",
      ).conflicts(['against', 'scale', 'command', 'byCase']),
    )
    .addOption(timeLimitOption('the CPU time limit, for a solver that is right but slow'))
    .addOption(new Option('--only <KIND>', 'run one kind of workload').choices(WORKLOAD_KINDS))
    .option('--seconds <N>', 'roughly how long to spend on a problem', seconds, DEFAULTS.benchSeconds)
    .addOption(
      new Option('--scale', 'time solvers over growing generated inputs instead').conflicts([
        'against',
        'cases',
        'case',
        'input',
        'byCase',
        'only',
      ]),
    )
    .option('--generator <NAME>', 'the generator for --scale (default: the first)')
    .option('--json', 'print the results, with the raw samples, as JSON')
    .addHelpText(
      'after',
      examples(
        'reef bench 21609',
        'reef bench 21609 --solver fast --against main',
        'reef bench 21609 --solver fast --history main~50..main',
        'reef bench 19237 --scale',
      ),
    )
    .action(bench);
}

async function bench(problems: string[], flags: BenchFlags): Promise<void> {
  const view = new ProgressView();
  const { byCase, against, changed, only, scale, generator } = flags;
  const options = {
    byCase,
    against,
    changed,
    history: flags.history,
    timeLimitMs: flags.timeLimit,
    only,
    scale,
    generator,
    seconds: flags.seconds,
    ...selectionOptions(flags),
    problems,
    onEvent: view.onEvent,
  };
  const document = await perform((engine, signal) => engine.bench({ ...options, signal }));
  view.clear();
  process.exitCode = benchExitCode(document);
  if (flags.json) printJson(document);
  else process.stdout.write(benchText(document, paint));
  printNotices(document);
}
