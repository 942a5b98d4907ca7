import { basename } from 'node:path';
import { reefCommand } from '@reef/core/command-line';
import { ReefError } from '@reef/core/errors';
import { compareNaturally } from '@reef/core/natural-order';
import { isFile } from '@reef/core/paths';
import { writeAtomically } from '@reef/core/write-file';
import { locateProblems } from '@reef/problem/locate';
import { testExitCode, toTestDocument } from '@reef/results/exit-codes';
import { mergeTests } from '@reef/results/merge';
import { readTestDocument } from '@reef/results/read-results';
import type { Notice, TestDocument } from '@reef/results/test-document';
import { planMatrix } from '../judge/plan.ts';
import { Session } from '../judge/session.ts';
import { type MatrixOptions, runMatrix } from '../matrix/run-matrix.ts';
import { judgeAsTask } from '../matrix/task.ts';
import type { TaskReply } from '../matrix/task-server.ts';
import { serveTasks } from '../matrix/task-server.ts';
import { isTurboTask, resultsPathOf, runTurbo, toolchainFingerprint } from '../matrix/turbo.ts';
import type { Operation } from '../operation.ts';
import type { CallOptions } from '../options.ts';
import { canProfile } from '../profile/profile-command.ts';

const TURBO_FAILED = { message: 'turbo failed. Its own message is above.' };

export interface TurboOptions extends CallOptions {
  /** Passed on to "turbo run". */
  turboArgs: string[];
  /** Judges only the problems that a difference from this git revision can affect. */
  since?: string;
}

/** Judges every problem through turbo, whose own output goes to standard error. A dry run judges nothing. */
export async function matrix(
  operation: Operation,
  { turboArgs, since }: TurboOptions,
): Promise<{ document: TestDocument; isDryRun: boolean }> {
  const { context } = operation;
  const workspace = await operation.workspaces.required();
  const { root } = workspace;
  const places = locateProblems(context, [root]);
  const tasks = places.filter(({ folder }) => isTurboTask(folder));
  const session = await Session.open(operation, workspace);
  const args = [...turboArgs, ...(since === undefined ? [] : [`--filter=...[${since}]`])];
  const server = await serveTasks(context, (folder) => doTask(session, root, folder));
  const folders = tasks.map(({ folder }) => folder);
  const passed = await runTurbo(
    workspace,
    folders,
    toolchainFingerprint(session, workspace),
    args,
    server.address,
  ).finally(server.close);
  if (args.some((arg) => arg.startsWith('--dry')))
    return {
      document: toTestDocument({ results: [], solvers: [], warnings: [], errors: passed ? [] : [TURBO_FAILED] }),
      isDryRun: true,
    };
  const finished = tasks.filter(({ folder }) => isFile(resultsPathOf(folder)));
  const documents = await Promise.all(finished.map(({ folder }) => readTestDocument(resultsPathOf(folder))));
  const errors: Notice[] = [];
  if (!passed && documents.every(({ ok }) => ok)) errors.push(TURBO_FAILED);
  else if (!args.some((arg) => /^(--filter|-F|--affected)/.test(arg))) {
    errors.push(
      ...tasks
        .filter((place) => !finished.includes(place))
        .map(({ id }) => ({
          problem: id,
          message: `${id} got no result from turbo. Is its folder in pnpm-workspace.yaml?`,
        })),
    );
  }
  for (const place of places.filter((candidate) => !tasks.includes(candidate)))
    documents.push(await judgeUncached(session, place));
  const merged = mergeTests(
    documents.sort((a, b) => compareNaturally(a.solvers[0]?.problem ?? '', b.solvers[0]?.problem ?? '')),
  );
  return { document: toTestDocument({ ...merged, errors: [...merged.errors, ...errors] }), isDryRun: false };
}

/** One of turbo's tasks, where no `matrix` is serving them: it judges the problem in the engine's folder. */
export async function matrixTask(operation: Operation): Promise<TaskReply> {
  const { root, context } = await operation.workspaces.required();
  if (!context.env.REEF_TOOLCHAIN) {
    throw new ReefError(
      'Start turbo with "npm run matrix", which tells it the compilers\' versions. Without them, a cached pass could be stale.',
    );
  }
  return doTask(await Session.open(operation), root, context.cwd);
}

async function doTask(session: Session, root: string, folder: string): Promise<TaskReply> {
  const document = await judgeAsTask(session, root, folder, commandsIn(session));
  writeAtomically(resultsPathOf(folder), JSON.stringify(document));
  return { text: `${basename(folder)}: ${document.ok ? 'as expected' : 'failed'}\n`, code: testExitCode(document) };
}

/** turbo cannot see a plain folder, and leaving it out would pass what was never checked. */
async function judgeUncached(session: Session, place: { id: string; folder: string }): Promise<TestDocument> {
  const note = {
    problem: place.id,
    message: `${place.id} has no package.json with the "judge" script, so it is judged every time, without turbo.`,
  };
  const plan = await planMatrix(session.operation.workspaces, [place], {}).catch((error) => {
    if (!(error instanceof ReefError)) throw error;
    return { rows: [], warnings: [], errors: [{ problem: place.id, message: session.context.messageOf(error) }] };
  });
  return runMatrix(
    session,
    { ...plan, warnings: [note, ...plan.warnings] },
    { commandsFor: commandsIn(session), previews: true },
  );
}

function commandsIn({ context }: Session): MatrixOptions['commandsFor'] {
  // A task's result is cached and shown in any folder, so the commands name no path.
  return ({ problem, solver }, { name }, verdict) => {
    const words = [problem.id, '--solver', solver.name, '--case', name];
    const profile = canProfile(problem, solver, verdict) ? reefCommand(context, 'profile', ...words) : undefined;
    return { rerun: reefCommand(context, 'test', ...words), profile };
  };
}
