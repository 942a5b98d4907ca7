import { cpus, release, totalmem, type } from 'node:os';
import { ReefError } from '@reef/core/errors';
import { EXIT } from '@reef/core/exit-status';
import { groupBy } from '@reef/core/memo';
import { loadPlace } from '@reef/problem/load';
import { locateProblems, notingErrors } from '@reef/problem/locate';
import { withOverrides } from '@reef/problem/overrides';
import type { Problem } from '@reef/problem/problem';
import { checkSolverWords } from '@reef/problem/solvers';
import type { BenchDocument } from '@reef/results/bench-document';
import { WORKLOAD_KINDS } from '@reef/results/bench-document';
import { benchExitCode } from '@reef/results/exit-codes';
import { benchProblem } from '../bench/bench-problem.ts';
import { benchHistory } from '../bench/history.ts';
import { Revision } from '../bench/revision.ts';
import { scaleProblem } from '../bench/scale.ts';
import { THRESHOLD } from '../bench/statistics.ts';
import { DEFAULTS } from '../defaults.ts';
import { withTimeLimit } from '../judge/measured-time-limit.ts';
import { Session } from '../judge/session.ts';
import type { Operation } from '../operation.ts';
import type { BenchOptions } from '../options.ts';

/** Compares solvers' speed. */
export async function bench(operation: Operation, options: BenchOptions): Promise<BenchDocument> {
  const { context, workspaces } = operation;
  const { problems: words = [], against, history } = options;
  if (options.changed && against === undefined) throw new ReefError('--changed needs --against.');
  const places = locateProblems(context, words);
  const document: BenchDocument = {
    ...emptyDocument(against),
    ...(history !== undefined && { history: [], changes: [], skippedCommits: [] }),
  };
  const orNote = notingErrors(context, places, document.errors);
  const loaded: Problem[] = [];
  for (const place of places)
    await orNote(place.id, async () =>
      loaded.push(
        withOverrides(await withTimeLimit(operation, await loadPlace(workspaces, place), options), {
          function: options.function,
        }).problem,
      ),
    );
  // Files that are named together race each other, on the first one's cases.
  const rivals = groupBy(loaded, (problem) =>
    history === undefined && problem.looseFile && words.some((word) => context.resolve(word) === problem.looseFile)
      ? problem.folder
      : problem,
  );
  const problems = [...rivals.values()].map((group) => ({
    ...group[0],
    solvers: group.flatMap(({ solvers }) => solvers),
  }));
  checkSolverWords(problems, options.solvers ?? []);
  const session = await Session.open(operation, problems[0]?.workspace, { quiet: true });
  if (session.runner.fallbackWarning) document.warnings.push({ problem: '', message: session.runner.fallbackWarning });
  const settings = {
    ...options,
    seconds: options.seconds ?? DEFAULTS.benchSeconds,
    kinds: options.only ? [options.only] : WORKLOAD_KINDS.filter((kind) => kind !== 'loop' || history === undefined),
    revision: against === undefined ? undefined : new Revision(workspaces, against),
    named: words.length > 0,
  };
  const tasks = problems.map(({ id }) => ({ kind: 'benchmark', problem: id }) as const);
  operation.emit({ type: 'planned', tasks });
  for (const [at, task] of tasks.entries()) {
    operation.emit({ type: 'started', task });
    const own = { ...settings, onProgress: operation.progressOf(task) };
    await orNote(task.problem, () => {
      if (history !== undefined) return benchHistory(session, problems[at], { ...own, history }, document);
      return (options.scale ? scaleProblem : benchProblem)(session, problems[at], own, document);
    });
    operation.emit({ type: 'finished', task });
  }
  return { ...document, ok: benchExitCode(document) === EXIT.ok };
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
