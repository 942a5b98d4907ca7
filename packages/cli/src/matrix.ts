import { basename } from 'node:path';
import { reefCommand } from '@reef/core/command-line';
import { ReefError } from '@reef/core/errors';
import { compareNaturally } from '@reef/core/natural-order';
import { isFile } from '@reef/core/paths';
import { checkWritable, writeAtomically } from '@reef/core/write-file';
import { planMatrix } from '@reef/harness/judge/plan';
import { type MatrixOptions, runMatrix } from '@reef/harness/judge/run-matrix';
import { Session } from '@reef/harness/judge/session';
import { judgeAsTask } from '@reef/harness/matrix/task';
import type { TaskReply } from '@reef/harness/matrix/task-server';
import { serveTasks } from '@reef/harness/matrix/task-server';
import { isTurboTask, resultsPathOf, runTurbo, toolchainFingerprint } from '@reef/harness/matrix/turbo';
import { locateProblems } from '@reef/problem/locate';
import { requireWorkspace } from '@reef/problem/workspace';
import { junitXml } from '@reef/report/junit';
import { testExitCode, toTestDocument } from '@reef/results/exit-codes';
import { mergeTests } from '@reef/results/merge';
import { readTestDocument } from '@reef/results/read-results';
import type { Notice, TestDocument } from '@reef/results/test-document';
import { type Command, Option } from 'commander';
import { examples } from './flags.ts';
import { printMatrix } from './output.ts';

interface MatrixFlags {
  since?: string;
  junit?: string;
  json?: boolean;
  task?: boolean;
}

const rerun: MatrixOptions['rerun'] = ({ problem, solver }, name) =>
  reefCommand('test', problem.id, '--solver', solver.name, '--case', name);

export function define(command: Command): void {
  command
    .argument('[TURBO_FLAG...]', 'passed on to "turbo run", such as --force or --filter=@problems/21609')
    .option('--since <GIT_REF>', 'judge only the problems that a difference from this revision can affect')
    .option('--junit <FILE>', 'also write JUnit XML')
    .option('--json', 'print the results as JSON')
    .addOption(new Option('--task').hideHelp())
    .allowUnknownOption()
    .addHelpText('after', examples('npm run matrix', 'npm run matrix -- --since origin/main'))
    .action(matrix);
}

async function matrix(turboArgs: string[], flags: MatrixFlags): Promise<void> {
  const workspace = await requireWorkspace();
  const { root } = workspace;
  if (flags.task) return runOwnTask(root);
  if (flags.junit !== undefined) checkWritable(flags.junit);
  const places = locateProblems([root]);
  const tasks = places.filter(({ folder }) => isTurboTask(folder));
  const session = await Session.open(workspace);
  const args = [...turboArgs, ...(flags.since === undefined ? [] : [`--filter=...[${flags.since}]`])];
  const server = await serveTasks((folder) => doTask(session, root, folder));
  const folders = tasks.map(({ folder }) => folder);
  const passed = await runTurbo(root, folders, toolchainFingerprint(session, workspace), args, server.address).finally(
    server.close,
  );
  if (args.some((arg) => arg.startsWith('--dry'))) {
    process.exitCode = passed ? 0 : 2;
    return;
  }
  const finished = tasks.filter(({ folder }) => isFile(resultsPathOf(folder)));
  const documents = await Promise.all(finished.map(({ folder }) => readTestDocument(resultsPathOf(folder))));
  const errors: Notice[] = [];
  if (!passed && documents.every(({ ok }) => ok)) errors.push({ message: 'turbo failed. Its own message is above.' });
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
  const document = toTestDocument({ ...merged, errors: [...merged.errors, ...errors] });
  printMatrix(document, flags);
  if (flags.junit !== undefined) writeAtomically(flags.junit, junitXml(document));
  process.exitCode = testExitCode(document);
}

async function runOwnTask(root: string): Promise<void> {
  if (!process.env.REEF_TOOLCHAIN) {
    throw new ReefError(
      'Start turbo with "npm run matrix", which tells it the compilers\' versions. Without them, a cached pass could be stale.',
    );
  }
  const { text, code } = await doTask(await Session.open(), root, process.cwd());
  process.stdout.write(text);
  process.exitCode = code;
}

async function doTask(session: Session, root: string, folder: string): Promise<TaskReply> {
  const document = await judgeAsTask(session, root, folder, rerun);
  writeAtomically(resultsPathOf(folder), JSON.stringify(document));
  return { text: `${basename(folder)}: ${document.ok ? 'as expected' : 'failed'}\n`, code: testExitCode(document) };
}

/** turbo cannot see a plain folder, and leaving it out would pass what was never checked. */
async function judgeUncached(session: Session, place: { id: string; folder: string }): Promise<TestDocument> {
  const note = {
    problem: place.id,
    message: `${place.id} has no package.json with the "judge" script, so it is judged every time, without turbo.`,
  };
  const plan = await planMatrix([place], {}).catch((error) => {
    if (!(error instanceof ReefError)) throw error;
    return { rows: [], warnings: [], errors: [{ problem: place.id, message: error.message }] };
  });
  return runMatrix(session, { ...plan, warnings: [note, ...plan.warnings] }, { rerun, previews: true });
}
