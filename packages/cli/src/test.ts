import { reefCommand } from '@reef/core/command-line';
import { ReefError } from '@reef/core/errors';
import { groupBy } from '@reef/core/memo';
import { checkWritable, writeAtomically } from '@reef/core/write-file';
import type { LimitFlags } from '@reef/harness/judge/limits';
import { type Plan, planMatrix, type Selection, shardOf } from '@reef/harness/judge/plan';
import { type MatrixOptions, runMatrix } from '@reef/harness/judge/run-matrix';
import { Session } from '@reef/harness/judge/session';
import { toleranceWarnings } from '@reef/problem/comparison';
import { locateProblems } from '@reef/problem/locate';
import { junitXml } from '@reef/report/junit';
import { testExitCode } from '@reef/results/exit-codes';
import { type Command, InvalidArgumentError } from 'commander';
import {
  comparison,
  DEBUG_HELP,
  examples,
  FUNCTION_HELP,
  flagWords,
  functionName,
  repeated,
  wholeNumber,
  withLimitFlags,
} from './flags.ts';
import { problemWord, solverWords } from './names.ts';
import { printMatrix } from './output.ts';
import { Progress } from './progress.ts';
import { watchMatrix } from './watch.ts';

interface TestFlags extends Selection, LimitFlags {
  jobs?: number;
  compare?: string;
  shard?: [index: number, count: number];
  junit?: string;
  json?: boolean;
  watch?: boolean;
  verbose?: boolean;
}

export function define(command: Command): void {
  withLimitFlags(command)
    .argument('[PROBLEM...]', 'ids, folders or source files (default: the problem you are in, else all)')
    .option('--solver <S>', "a solver's name or a file's path; repeats", repeated)
    .option('--command <CMD>', 'judge a command instead of a source file')
    .option('--cases <DIR>', 'use these cases instead of the stored ones')
    .option('--case <NAME>', 'use only this case, or those that fit a pattern such as "sample-*"; repeats', repeated)
    .option('--input <FILE>', "use this input, with the answer beside it or else the reference's; repeats", repeated)
    .option('--compare <MODE>', 'lines, flat, tokens, exact or float:EPS', (text) => comparison(text) && text)
    .option('--function <NAME>', FUNCTION_HELP, functionName)
    .option('--debug', DEBUG_HELP)
    .option('--verbose', 'show every case with its time, memory and standard error')
    .option('--jobs <N>', 'how many runs at once (default: the number of cores)', wholeNumber(1, 256))
    .option('--shard <I/N>', 'judge only part I of N', shard)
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

async function test(words: string[], flags: TestFlags): Promise<void> {
  if (flags.watch && flags.json) throw new ReefError('--json prints one document, so it cannot go with --watch.');
  if (flags.junit !== undefined) checkWritable(flags.junit);
  const makePlan = async () => {
    const plan = await planMatrix(locateProblems(words), flags);
    return flags.shard ? shardOf(plan, ...flags.shard) : plan;
  };
  const plan = await makePlan();
  if (flags.compare)
    plan.warnings.push(...toleranceWarnings(comparison(flags.compare)).map((message) => ({ message })));
  const session = await Session.open(plan.rows[0]?.problem.workspace, { debug: flags.debug });
  if (flags.watch)
    await watchMatrix(plan, makePlan, flags.cases, (part, onBuilt) => judge(session, part, flags, onBuilt));
  else await judge(session, plan, flags);
}

async function judge(
  session: Session,
  plan: Plan,
  flags: TestFlags,
  onBuilt?: MatrixOptions['onBuilt'],
): Promise<void> {
  const progress = new Progress();
  const left = new Map(
    [...groupBy(plan.rows, ({ problem }) => problem.id)].map(([id, rows]) => [id, countCells(rows)]),
  );
  const total = countCells(plan.rows);
  let done = 0;
  const repeatedFlags = flagWords({
    cases: flags.cases,
    'time-limit': flags.timeLimit,
    'memory-limit': flags.memoryLimit,
    compare: flags.compare,
    function: flags.function,
    debug: flags.debug,
  });
  progress.update(() => 'Building');
  const document = await runMatrix(session, plan, {
    ...flags,
    previews: flags.json,
    compare: flags.compare === undefined ? undefined : comparison(flags.compare),
    rerun: ({ problem, solver }, name) =>
      reefCommand(
        'test',
        problemWord(problem),
        ...solverWords(problem, solver),
        flags.input ? '--input' : '--case',
        name,
        ...repeatedFlags,
      ),
    onBuilt(row, programs) {
      if (programs) progress.update(() => `Built ${row.problem.id} ${row.solver.name}`);
      onBuilt?.(row, programs);
    },
    onCell(cell) {
      const status = `[${++done}/${total}] ${cell.problem}`;
      left.set(cell.problem, (left.get(cell.problem) ?? 0) - 1);
      if (left.get(cell.problem) === 0) progress.milestone(`${status} judged`);
      else progress.update(() => `${status} ${cell.solver} ${cell.case}: ${cell.verdict}`);
    },
  });
  progress.clear();
  printMatrix(document, { json: flags.json, verbose: flags.verbose, showExpected: flags.solver !== undefined });
  if (flags.junit !== undefined) writeAtomically(flags.junit, junitXml(document));
  process.exitCode = testExitCode(document);
}

function countCells(rows: Plan['rows']): number {
  return rows.reduce((sum, { cases }) => sum + cases.length, 0);
}

function shard(text: string): [number, number] {
  const [index, count] = /^(\d{1,6})\/(\d{1,6})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return [index, count];
  throw new InvalidArgumentError('Expected I/N with I from 1 to N, such as 2/4.');
}
