import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { unlessAborted } from '@reef/core/parallel';
import { isFile } from '@reef/core/paths';
import { visibleLine } from '@reef/core/visible';
import type { Checking } from '@reef/harness/check/check-solution';
import { checkSolution } from '@reef/harness/check/check-solution';
import { findSolutions } from '@reef/harness/check/find-solutions';
import { Session } from '@reef/harness/judge/session';
import { Collections, GET_A_COLLECTION } from '@reef/problem/collection';
import { BAEKJOON } from '@reef/problem/origin';
import { CONFIG_FILE, currentWorkspace } from '@reef/problem/workspace';
import { checkText, rememberedText, solutionText } from '@reef/report/check-text';
import type { CheckDocument, CheckedSolution } from '@reef/results/check-document';
import { checkExitCode } from '@reef/results/exit-codes';
import type { Command } from 'commander';
import pMap from 'p-map';
import { examples, repeated, seconds, wholeNumber } from './flags.ts';
import { interruptSignal } from './interrupt.ts';
import { paint, printJson, warn } from './output.ts';
import { Progress, ProgressBar } from './progress.ts';

const BUDGETS = { one: { seconds: 10, shrinkSeconds: 20 }, many: { runs: 300, seconds: 5, shrinkSeconds: 5 } };

interface CheckFlags {
  problem?: string;
  collection?: string[];
  runs?: number;
  seconds?: number;
  seed: number;
  jobs?: number;
  fresh?: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<PATH...>', 'solution files, or folders of them')
    .option(
      '--problem <ID>',
      "a Baekjoon number, SITE/ID, a link or a problem's folder (default: what each file shows)",
    )
    .option('--collection <DIR>', 'a folder of problems, such as a testcase.ac checkout; repeats', repeated)
    .option('--runs <N>', 'the most generated inputs for each (default: 300 among several)', wholeNumber(0))
    .option('--seconds <N>', 'the longest search for each (default: 10 for one, 5 among several)', seconds)
    .option('--seed <N>', 'decides the generated inputs', wholeNumber(0), 1)
    .option('--jobs <N>', 'how many solutions at once (default: the number of cores)', wholeNumber(1, 256))
    .option('--fresh', 'check again what an earlier run has checked')
    .option('--json', 'print the results as JSON')
    .addHelpText(
      'after',
      examples('reef check 1987.py --collection ../testcase-ac', 'reef check my-archive --json > results.json'),
    )
    .action(check);
}

async function check(paths: string[], flags: CheckFlags): Promise<void> {
  const workspace = await currentWorkspace();
  const collections = new Collections(workspace, flags.collection);
  const files = findSolutions(paths, workspace.languages);
  const isOne = paths.length === 1 && isFile(paths[0]);
  const cores = flags.jobs ?? availableParallelism();
  const session = await Session.open(workspace, { concurrency: Math.max(1, Math.floor(cores / files.length)) });
  if (session.runner.fallbackWarning) warn(session.runner.fallbackWarning);

  const progress = new Progress();
  const interrupted = interruptSignal();
  const usual = { runs: Number.POSITIVE_INFINITY, ...BUDGETS[isOne ? 'one' : 'many'] };
  const unbound = (other: unknown, fallback: number) => (other === undefined ? fallback : Number.POSITIVE_INFINITY);
  const budget = {
    ...usual,
    seed: flags.seed,
    runs: flags.runs ?? unbound(flags.seconds, usual.runs),
    seconds: flags.seconds ?? unbound(flags.runs, usual.seconds),
  };
  const solutions: (CheckedSolution | undefined)[] = [];
  const bar = new ProgressBar(files.length);
  const checking: Checking = {
    ...flags,
    session,
    workspace,
    collections,
    budget,
    interrupted,
    onFound: (label) => isOne && process.stderr.write(`${visibleLine(label)}\n`),
    onProgress: (status) => progress.update(isOne ? status : () => bar.text()),
  };
  const checkAll = pMap(
    files.entries(),
    async ([at, file]) => {
      if (interrupted.aborted) return;
      const solution = await checkSolution(file, checking);
      if (interrupted.aborted && solution.outcome !== 'differs' && !isOne) return;
      solutions[at] = solution;
      bar.advance(solution.remembered || solution.outcome === 'unchecked');
      if (!isOne && solution.counterexample) {
        progress.clear();
        if (flags.json) progress.milestone(`${solution.counterexample.verdict} ${solution.file}`);
        else process.stdout.write(`${solutionText(solution, paint)}\n\n`);
      }
      progress.update(() => bar.text());
      await new Promise(setImmediate);
    },
    { concurrency: session.runner.fallbackWarning ? 1 : cores },
  );
  await unlessAborted(checkAll, interrupted, 600);
  progress.clear();

  const done = solutions.filter((solution) => solution !== undefined);
  const document: CheckDocument = { version: 1, ok: false, solutions: done, left: files.length - done.length };
  process.exitCode = checkExitCode(document);
  document.ok = process.exitCode === 0;
  if (
    collections.folders.length === 0 &&
    done.some(({ outcome, site }) => outcome === 'unchecked' && site === BAEKJOON)
  ) {
    const config = join(workspace.configFolder ?? '', CONFIG_FILE);
    warn(
      `There is no collection of problems to look in. Get one, whose programs will run as you, with\n  ${GET_A_COLLECTION}\nand pass --collection testcase-ac, or list it under "collections" in ${config}.`,
    );
  }
  if (flags.json) printJson(document);
  else if (isOne && done.length > 0)
    process.stdout.write(`${solutionText(done[0], paint)}\n${done[0].remembered ? `${rememberedText(1)}\n` : ''}`);
  else process.stdout.write(checkText(document, paint));
}
