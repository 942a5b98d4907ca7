import { isFile } from '@reef/core/paths';
import { visibleLine } from '@reef/core/visible';
import { DEFAULTS, MAX_JOBS } from '@reef/harness/defaults';
import type { ReefEvent } from '@reef/harness/events';
import { checkText, rememberedText, solutionText } from '@reef/report/check-text';
import { problemLabel } from '@reef/results/check-document';
import { checkExitCode } from '@reef/results/exit-codes';
import type { Command } from 'commander';
import { examples, repeated, seconds, wholeNumber } from './flags.ts';
import { paint, printJson } from './output.ts';
import { perform } from './perform.ts';
import { ProgressView } from './progress.ts';
import { ProgressBar } from './progress-bar.ts';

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
    .option(
      '--collection <DIR>',
      'a folder of problems, such as a testcase.ac checkout; can be given several times',
      repeated,
    )
    .option(
      '--runs <N>',
      `the most inputs to generate for each solution (default: ${DEFAULTS.checkMany.runs} among several)`,
      wholeNumber(0),
    )
    .option(
      '--seconds <N>',
      `the longest time to search for each solution (default: ${DEFAULTS.checkOne.seconds} for one, ${DEFAULTS.checkMany.seconds} among several)`,
      seconds,
    )
    .option('--seed <N>', 'decides the generated inputs', wholeNumber(0), DEFAULTS.checkSeed)
    .option('--jobs <N>', 'how many solutions at once (default: the number of cores)', wholeNumber(1, MAX_JOBS))
    .option('--fresh', 'check again what an earlier run has checked')
    .option('--json', 'print the results as JSON')
    .addHelpText(
      'after',
      examples('reef check 1987.py --collection ../testcase-ac', 'reef check my-archive --json > results.json'),
    )
    .action(check);
}

async function check(paths: string[], { collection: collections, json, ...rest }: CheckFlags): Promise<void> {
  const isOne = paths.length === 1 && isFile(paths[0]);
  const view = new ProgressView();
  const onEvent = isOne ? showOne(view) : showMany(view, json);
  const document = await perform((engine, signal) => engine.check({ ...rest, paths, collections, signal, onEvent }));
  view.clear();
  process.exitCode = checkExitCode(document);
  const [first] = document.solutions;
  if (json) printJson(document);
  else if (isOne && first)
    process.stdout.write(`${solutionText(first, paint)}\n${first.remembered ? `${rememberedText(1)}\n` : ''}`);
  else process.stdout.write(checkText(document, paint));
}

/** Says which problem the solution is checked against, and then how the search goes. */
function showOne(view: ProgressView): (event: ReefEvent) => void {
  return (event) => {
    if (event.type === 'progress' && event.task.kind === 'solution' && event.progress.stage === 'problem-found') {
      const line = `${event.task.file}: ${problemLabel(event.progress)}, from ${event.progress.folder}`;
      process.stderr.write(`${visibleLine(line)}\n`);
    }
    view.onEvent(event);
  };
}

/** Shows a bar, and each failure as soon as it is found. */
function showMany({ line, onEvent }: ProgressView, json = false): (event: ReefEvent) => void {
  let bar: ProgressBar;
  return (event) => {
    if (event.type === 'warning') return onEvent(event);
    if (event.type === 'planned') bar = new ProgressBar(event.tasks.length);
    const solution = event.type === 'finished' ? event.solution : undefined;
    if (solution) bar.advance(solution.remembered || solution.outcome === 'unchecked');
    if (solution?.counterexample) {
      line.clear();
      if (json) line.milestone(`${solution.counterexample.verdict} ${solution.file}`);
      else process.stdout.write(`${solutionText(solution, paint)}\n\n`);
    }
    line.update(() => bar.text());
  };
}
