import { ReefError } from '@reef/core/errors';
import { isFile } from '@reef/core/paths';
import { readCleanBytes } from '@reef/problem/clean-text';
import type { Problem } from '@reef/problem/problem';
import { commandSolver, type Solver } from '@reef/problem/solvers';
import type { Replay } from '@reef/results/replay-document';
import { Answers } from '../cases/answers.ts';
import { loadProblemToJudge } from '../judge/measured-time-limit.ts';
import { oneSolver } from '../judge/naming.ts';
import { chooseCases } from '../judge/plan.ts';
import { Session } from '../judge/session.ts';
import type { Operation, ReadInput } from '../operation.ts';
import type { CallOptions } from '../options.ts';
import { recordReplay } from '../replay/record.ts';

export interface ReplayOptions extends CallOptions {
  problem?: string;
  /** One or two, counting `command`. By default, the reference. */
  solvers?: string[];
  command?: string;
  case?: string;
  input?: string;
  maxFrames: number;
  readInput: ReadInput;
}

/** Records the frames of one or two solvers on one input. */
export async function replay(operation: Operation, options: ReplayOptions): Promise<Replay> {
  const problem = await loadProblemToJudge(operation, options);
  const solvers = chosenSolvers(problem, options);
  const session = await Session.open(operation, problem.workspace);
  return recordReplay(session, problem, {
    solvers,
    maxFrames: options.maxFrames,
    ...(await chosenInput(session, problem, options)),
  });
}

function chosenSolvers(problem: Problem, { solvers: words = [], command }: ReplayOptions): Solver[] {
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
  options: ReplayOptions,
): Promise<{ input: Buffer; inputName: string }> {
  if (options.case !== undefined && options.input !== undefined)
    throw new ReefError('Give --case or --input, not both.');
  const path =
    options.input ??
    (options.case?.includes('.') && isFile(session.context.resolve(options.case)) ? options.case : undefined);
  if (path !== undefined)
    return { input: await options.readInput(path, 'the input'), inputName: path === '-' ? 'standard input' : path };
  const [spec] = chooseCases(problem, {
    cases: options.case === undefined ? undefined : [options.case],
  }).cases;
  if (options.case === undefined)
    session.operation.warn(`Replaying the first case, ${spec.name}. Choose another with --case.`);
  return { input: readCleanBytes(await new Answers(session, problem).inputPathOf(spec)), inputName: spec.name };
}
