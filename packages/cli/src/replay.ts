import { isatty } from 'node:tty';
import { ReefError } from '@reef/core/errors';
import { isFile } from '@reef/core/paths';
import { counted } from '@reef/core/units';
import { checkWritable, writeAtomically } from '@reef/core/write-file';
import { Answers } from '@reef/harness/judge/answers';
import { chooseCases } from '@reef/harness/judge/plan';
import { Session } from '@reef/harness/judge/session';
import { recordReplay } from '@reef/harness/replay/record';
import { readCleanBytes } from '@reef/problem/clean-text';
import { loadOneProblem } from '@reef/problem/locate';
import type { Problem } from '@reef/problem/problem';
import { commandSolver, type Solver } from '@reef/problem/solvers';
import { replayHtml } from '@reef/report/html';
import { outputLines, stepLines } from '@reef/report/replay-text';
import { comparisonSummary, partingOf, type Replay } from '@reef/results/replay-document';
import type { Command } from 'commander';
import { examples, repeated, wholeNumber } from './flags.ts';
import { oneSolver } from './names.ts';
import { paint, say, warn } from './output.ts';
import { readInput } from './read-input.ts';
import { playInTerminal } from './replay-player.ts';

interface ReplayFlags {
  solver?: string[];
  command?: string;
  case?: string;
  input?: string;
  html?: string;
  all?: boolean;
  maxFrames: number;
}

export function define(command: Command): void {
  command
    .argument('[PROBLEM]', 'an id or a folder (default: the problem you are in)')
    .option('--solver <S>', "a solver's name or a file's path; give two to compare (default: reference)", repeated)
    .option('--command <CMD>', 'a command, as one of the two')
    .option('--case <NAME>', 'a stored case (default: the first)')
    .option('--input <FILE>', 'an input file instead, or "-" for standard input')
    .option('--html <FILE>', 'write a self-contained page instead')
    .option('--all', 'print every frame, even on a terminal or with two solvers')
    .option('--max-frames <N>', 'the most frames to keep from a solver', wholeNumber(1, 1_000_000), 5000)
    .addHelpText(
      'after',
      examples(
        'reef replay 21609 --case long-fall',
        'reef replay 21609 --solver reference --solver wrong-clockwise --case largest-ties --html replay.html',
      ),
    )
    .action(replay);
}

async function replay(word: string | undefined, flags: ReplayFlags): Promise<void> {
  const problem = await loadOneProblem(word);
  const solvers = chosenSolvers(problem, flags);
  if (flags.html !== undefined) checkWritable(flags.html);
  const session = await Session.open(problem.workspace);
  const request = { solvers, maxFrames: flags.maxFrames, ...(await chosenInput(session, problem, flags)) };
  const recorded = await recordReplay(session, problem, request);
  if (flags.html !== undefined) {
    writeAtomically(flags.html, replayHtml(recorded));
    say(`Wrote ${flags.html}, with ${counted(recorded.steps.length, 'frame')}.`);
  } else if (isatty(0) && process.stdout.isTTY && process.env.TERM !== 'dumb' && !flags.all)
    await playInTerminal(recorded);
  else printSteps(recorded, flags.all || partingOf(recorded) < 0);
  say(...[comparisonSummary(recorded), ...outputLines(recorded)].filter(Boolean));
  warn(...recorded.notes);
}

/** All of them, or the first difference and the frame before it. */
function printSteps(recorded: Replay, all: boolean): void {
  const [{ steps }, firstDifference] = [recorded, partingOf(recorded)];
  const [from, to] = all ? [0, steps.length - 1] : [Math.max(0, firstDifference - 1), firstDifference];
  for (let at = from; at <= to; at++) process.stdout.write(`${stepLines(recorded, at, paint).join('\n')}\n\n`);
}

function chosenSolvers(problem: Problem, { solver: words = [], command }: ReplayFlags): Solver[] {
  const solvers = [
    ...words.map((word) => oneSolver(problem, word)),
    ...(command === undefined ? [] : [commandSolver(command)]),
  ];
  if (solvers.length > 2) throw new ReefError('A replay takes one or two solvers.');
  const fallback = problem.references.at(0) ?? problem.solvers.at(0);
  if (solvers.length === 0 && fallback === undefined)
    throw new ReefError(`${problem.id} has no solvers. Pass --solver FILE.`);
  return solvers.length > 0 ? solvers : [fallback as Solver];
}

async function chosenInput(
  session: Session,
  problem: Problem,
  flags: ReplayFlags,
): Promise<{ input: Buffer; inputName: string }> {
  if (flags.case !== undefined && flags.input !== undefined) throw new ReefError('Give --case or --input, not both.');
  const path = flags.input ?? (flags.case?.includes('.') && isFile(flags.case) ? flags.case : undefined);
  if (path !== undefined)
    return { input: await readInput(path, 'the input'), inputName: path === '-' ? 'standard input' : path };
  const [spec] = chooseCases(problem, {
    case: flags.case === undefined ? undefined : [flags.case],
  }).cases;
  if (flags.case === undefined) warn(`Replaying the first case, ${spec.name}. Choose another with --case.`);
  return { input: readCleanBytes(await new Answers(session, problem).inputPathOf(spec)), inputName: spec.name };
}
