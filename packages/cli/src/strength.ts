import { Interrupted, ReefError } from '@reef/core/errors';
import { unlessAborted } from '@reef/core/parallel';
import { Session } from '@reef/harness/judge/session';
import { Strength } from '@reef/harness/strength/strength';
import { loadOneProblem } from '@reef/problem/locate';
import { folderToSaveIn, warningsOf } from '@reef/problem/problem';
import { strengthText } from '@reef/report/strength-text';
import { strengthExitCode } from '@reef/results/exit-codes';
import type { Command } from 'commander';
import { examples, seconds } from './flags.ts';
import { interruptSignal } from './interrupt.ts';
import { oneSolver } from './names.ts';
import { paint, printJson, warn } from './output.ts';
import { Progress } from './progress.ts';

interface StrengthFlags {
  solver?: string;
  save?: boolean;
  seconds: number;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('[PROBLEM]', 'an id or a folder (default: the problem you are in)')
    .option('--solver <S>', 'the right solver to make mistakes in (default: the reference)')
    .option('--save', 'add cases that catch what was missed, and that reach every bound')
    .option('--seconds <N>', 'stop after about this long', seconds, 120)
    .option('--json', 'print the result as JSON')
    .addHelpText('after', examples('reef strength 21609', 'reef strength 21609 --solver fast --save'))
    .action(strength);
}

async function strength(word: string | undefined, flags: StrengthFlags): Promise<void> {
  const problem = await loadOneProblem(word);
  const usual = problem.looseFile ? problem.solvers[0] : problem.references.at(0);
  const solver = flags.solver === undefined ? usual : oneSolver(problem, flags.solver);
  if (solver === undefined) throw new ReefError(`${problem.id} has no reference. Name a right solver with --solver.`);
  if (flags.save) folderToSaveIn(problem);
  const progress = new Progress();
  progress.update(() => 'Building');
  const options = {
    ...flags,
    interrupted: interruptSignal(),
    onProgress: (status: () => string) => progress.update(status),
  };
  const opening = Session.open(problem.workspace).then((session) => Strength.open(session, problem, solver, options));
  const document = await (await unlessAborted(opening, options.interrupted, 0))?.run();
  if (document === undefined) throw new Interrupted();
  progress.clear();
  warn(...new Set([...warningsOf(problem), ...problem.cases().warnings, ...document.notes]));
  process.exitCode = strengthExitCode(document);
  if (flags.json) printJson(document);
  else process.stdout.write(strengthText(document, paint, flags.save));
}
