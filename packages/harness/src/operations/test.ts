import { reefCommand } from '@reef/core/command-line';
import { namedComparison, toleranceWarnings } from '@reef/problem/comparison';
import { locateProblems } from '@reef/problem/locate';
import type { TestDocument } from '@reef/results/test-document';
import { withTimeLimit } from '../judge/measured-time-limit.ts';
import { judgingFlags, problemWord, solverWords } from '../judge/naming.ts';
import { type MatrixPlan, planMatrix, shardOf } from '../judge/plan.ts';
import { Session } from '../judge/session.ts';
import { type MatrixOptions, runMatrix } from '../matrix/run-matrix.ts';
import type { Operation } from '../operation.ts';
import type { TestOptions } from '../options.ts';
import { profileCommand } from '../profile/profile-command.ts';
import { replayCommand } from '../replay/replay-command.ts';

export interface TestCall extends TestOptions, Pick<MatrixOptions, 'outputFolder'> {
  /** Whether the document holds the start of every input. By default true. */
  previews?: boolean;
}

/** Judges solvers against cases. */
export async function test(operation: Operation, options: TestCall): Promise<TestDocument> {
  const plan = await planTest(operation, options);
  const session = await Session.open(operation, plan.rows[0]?.problem.workspace, { debug: options.debug });
  return judgePlan(session, plan, options);
}

export async function planTest(operation: Operation, options: TestCall): Promise<MatrixPlan> {
  const { context, workspaces } = operation;
  const comparison = namedComparison(options.compare);
  const plan = await planMatrix(workspaces, locateProblems(context, options.problems ?? []), options, (problem) =>
    withTimeLimit(operation, problem, options),
  );
  if (comparison) plan.warnings.push(...toleranceWarnings(comparison).map((message) => ({ message })));
  return options.shard ? shardOf(plan, options.shard.index, options.shard.count) : plan;
}

export function judgePlan(
  session: Session,
  plan: MatrixPlan,
  options: TestCall,
  onBuilt?: MatrixOptions['onBuilt'],
): Promise<TestDocument> {
  const { operation, context } = session;
  const caseFlag = options.inputs ? '--input' : '--case';
  return runMatrix(session, plan, {
    ...options,
    previews: options.previews ?? true,
    compare: namedComparison(options.compare),
    commandsFor({ problem, solver }, { name, input }, verdict) {
      const words = [problemWord(problem), ...solverWords(problem, solver), caseFlag, name, ...judgingFlags(options)];
      const rerun = reefCommand(context, 'test', ...words);
      if (verdict === 'CE' || verdict === 'FAIL') return { rerun };
      const path = (options.inputs || options.casesFolder) && input.kind === 'file' && context.show(input.path);
      const source = path ? ['--input', path] : [caseFlag, name];
      const profile = profileCommand(problem, solver, verdict, source, options);
      return { rerun, replay: replayCommand(problem, solver, source), profile };
    },
    onBuilt,
    emit: options.onEvent && ((event) => operation.emit(event)),
  });
}
