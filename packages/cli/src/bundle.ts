import { ReefError } from '@reef/core/errors';
import { realPath } from '@reef/core/paths';
import { counted } from '@reef/core/units';
import { visibleLine } from '@reef/core/visible';
import { checkWritable, writeAtomically } from '@reef/core/write-file';
import { bundleSolver } from '@reef/harness/authoring/bundle';
import { Session } from '@reef/harness/judge/session';
import { loadOneProblem } from '@reef/problem/locate';
import type { Problem } from '@reef/problem/problem';
import type { FileSolver } from '@reef/problem/solvers';
import { matrixText } from '@reef/report/matrix-text';
import { paintFor } from '@reef/report/paint';
import { testExitCode } from '@reef/results/exit-codes';
import type { Command } from 'commander';
import { examples } from './flags.ts';
import { oneSolver } from './names.ts';
import { printNotices } from './output.ts';

export function define(command: Command): void {
  command
    .argument('[FILE|PROBLEM]', "a solver's file, or a problem's id or folder (default: the problem you are in)")
    .option('--solver <S>', "a solver's name or a file's path")
    .option('--out <FILE>', 'where to write it (default: standard output)')
    .addHelpText(
      'after',
      examples('reef bundle a.cpp --out submit.cpp', 'reef bundle 21609 --solver fast --out Main.js'),
    )
    .action(bundle);
}

async function bundle(
  word: string | undefined,
  { solver: solverWord, out }: { solver?: string; out?: string },
): Promise<void> {
  const problem = await loadOneProblem(word);
  const solver = solverWord === undefined && problem.looseFile ? problem.solvers[0] : undefined;
  if (solver === undefined && solverWord === undefined)
    throw new ReefError('Name a solver with --solver, or give its file in place of the problem.');
  return write(problem, solver ?? oneSolver(problem, solverWord as string), out);
}

async function write(problem: Problem, solver: FileSolver, out?: string): Promise<void> {
  if (out !== undefined) checkWritable(out);
  if (out !== undefined && realPath(out) === realPath(solver.path))
    throw new ReefError(`--out ${out} would overwrite the solver itself.`);
  const { code, asJudged, judged } = await bundleSolver(await Session.open(problem.workspace), problem, solver);
  printNotices(judged);
  process.exitCode = testExitCode(judged);
  if (!judged.ok) {
    process.stderr.write(
      `${matrixText(judged, paintFor(process.stderr))}${`The bundle was not written. ${asJudged?.note ?? ''}`.trim()}\n`,
    );
    return;
  }
  if (out === undefined) process.stdout.write(code);
  else writeAtomically(out, code);
  const size = counted(Buffer.byteLength(code), 'byte');
  process.stderr.write(
    `${out === undefined ? 'Bundled' : `Wrote ${visibleLine(out)}`}: ${size}, ${judged.results.length > 0 ? `AC on ${counted(judged.results.length, 'stored case')}` : 'which builds. There are no cases to judge it on'}.\n`,
  );
}
