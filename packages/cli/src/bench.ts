import { cpus, release, totalmem, type } from 'node:os';
import { resolve } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { groupBy } from '@reef/core/memo';
import { type BenchOptions, benchProblem } from '@reef/harness/bench/bench-problem';
import { Revision } from '@reef/harness/bench/revision';
import { scaleProblem } from '@reef/harness/bench/scale';
import { THRESHOLD } from '@reef/harness/bench/statistics';
import type { Selection } from '@reef/harness/judge/plan';
import { Session } from '@reef/harness/judge/session';
import { loadPlace } from '@reef/problem/load';
import { locateProblems, notingErrors } from '@reef/problem/locate';
import { withOverrides } from '@reef/problem/overrides';
import type { Problem } from '@reef/problem/problem';
import { checkSolverWords } from '@reef/problem/solvers';
import { benchText } from '@reef/report/bench-text';
import type { BenchDocument } from '@reef/results/bench-document';
import { benchExitCode } from '@reef/results/exit-codes';
import { type Command, Option } from 'commander';
import { examples, FUNCTION_HELP, functionName, repeated, seconds } from './flags.ts';
import { paint, printJson, printNotices } from './output.ts';
import { Progress } from './progress.ts';

const KINDS: BenchOptions['kinds'] = ['loop', 'warm', 'process'];

interface BenchFlags extends Selection {
  byCase?: boolean;
  against?: string;
  changed?: boolean;
  only?: BenchOptions['kinds'][number];
  seconds: number;
  scale?: boolean;
  generator?: string;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('[PROBLEM...]', 'ids, folders or source files (default: the problem you are in, else all)')
    .option('--solver <S>', "a solver's name or a file's path; repeats", repeated)
    .option('--cases <DIR>', 'use these cases instead of the stored ones')
    .option('--case <NAME>', 'use only this case, or those that fit a pattern; repeats', repeated)
    .option('--input <FILE>', "use this input, with the answer beside it or else the reference's; repeats", repeated)
    .addOption(new Option('--command <CMD>', 'race a command too').conflicts(['against', 'scale']))
    .option('--function <NAME>', FUNCTION_HELP, functionName)
    .option('--by-case', 'race on each case alone, and show where each solver wins')
    .option('--against <GIT_REF>', 'race each solver against itself at that revision; exit 1 if one is slower')
    .option('--changed', 'with --against, skip solvers that are built from the same text as then')
    .addOption(new Option('--only <KIND>', 'run one kind of workload').choices(KINDS))
    .option('--seconds <N>', 'roughly how long to spend on a problem', seconds, 10)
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
      examples('reef bench 21609', 'reef bench 21609 --solver fast --against main', 'reef bench 19237 --scale'),
    )
    .action(bench);
}

async function bench(words: string[], flags: BenchFlags): Promise<void> {
  if (flags.changed && flags.against === undefined) throw new ReefError('--changed needs --against.');
  const places = locateProblems(words);
  const document = emptyDocument(flags.against);
  const orNote = notingErrors(places, document.errors);
  const loaded: Problem[] = [];
  for (const place of places)
    await orNote(place.id, async () =>
      loaded.push(withOverrides(await loadPlace(place), { function: flags.function }).problem),
    );
  // Files that are named together race each other, on the first one's cases.
  const rivals = groupBy(loaded, (problem) =>
    problem.looseFile && words.some((word) => resolve(word) === problem.looseFile) ? problem.folder : problem,
  );
  const problems = [...rivals.values()].map((group) => ({
    ...group[0],
    solvers: group.flatMap(({ solvers }) => solvers),
  }));
  checkSolverWords(problems, flags.solver ?? []);
  const session = await Session.open(problems[0]?.workspace, { quiet: true });
  if (session.runner.fallbackWarning) document.warnings.push({ problem: '', message: session.runner.fallbackWarning });
  const progress = new Progress();
  const options = {
    ...flags,
    kinds: flags.only ? [flags.only] : KINDS,
    revision: flags.against === undefined ? undefined : new Revision(flags.against),
    named: words.length > 0,
    onProgress: (status: string) => progress.milestone(status),
  };
  for (const problem of problems)
    await orNote(problem.id, () => (flags.scale ? scaleProblem : benchProblem)(session, problem, options, document));
  progress.clear();
  process.exitCode = benchExitCode(document);
  document.ok = process.exitCode === 0;
  if (flags.json) printJson(document);
  else process.stdout.write(benchText(document, paint));
  printNotices(document);
}

function emptyDocument(against: string | undefined): BenchDocument {
  const machine = {
    cpu: cpus()[0]?.model ?? 'unknown',
    cores: cpus().length,
    memoryGb: Math.round(totalmem() / 2 ** 30),
    os: `${type()} ${release()} ${process.arch}`,
    node: process.version,
  };
  return {
    version: 1,
    ok: true,
    comparisons: [],
    measurements: [],
    growth: [],
    rejected: [],
    errors: [],
    warnings: [],
    against,
    threshold: THRESHOLD,
    machine,
  };
}
