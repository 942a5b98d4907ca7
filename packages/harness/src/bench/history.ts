import type { Problem } from '@reef/problem/problem';
import type { FileSolver } from '@reef/problem/solvers';
import { type BenchDocument, shortCommit } from '@reef/results/bench-document';
import { Answers } from '../cases/answers.ts';
import { CaseJudge } from '../judge/case-judge.ts';
import { chooseCases } from '../judge/plan.ts';
import type { Session } from '../judge/session.ts';
import type { RaceOptions } from './bench-problem.ts';
import { solversToRace } from './choose-solvers.ts';
import { type Commit, CommitRange } from './commit-range.ts';
import { repositoryOf } from './git.ts';
import { PastVersions } from './past-versions.ts';

import { SolverHistory } from './solver-history.ts';

export interface HistoryOptions extends RaceOptions {
  history: string;
}

/** Races each solver's versions in a range of commits, and adds what it finds to the document. */
export async function benchHistory(
  session: Session,
  problem: Problem,
  options: HistoryOptions,
  document: BenchDocument,
) {
  const top = await repositoryOf(session.context, problem.folder, '--history');
  const range = await CommitRange.read(session.context, top, options.history);
  const cases = await new Answers(session, problem).casesFor(chooseCases(problem, options).cases);
  const shared = { session, problem, cases, judge: await CaseJudge.prepare(session, problem) };
  const setup = {
    ...shared,
    top,
    range,
    revisions: new Map(),
    limits: { timeLimitMs: options.timeLimitMs },
    onCommit: (commit: string) => options.onProgress({ stage: 'commit', commit }),
  };
  const warn = (message: string) =>
    document.warnings.push({ problem: problem.id, message: `${problem.id}: ${message}` });
  for (const { name, solver } of solversToRace(problem, options.solvers ?? [], true)) {
    const past = new PastVersions(setup, solver as FileSolver);
    const history = new SolverHistory(shared, past, name, options);
    for (const kind of options.kinds) await history.measure(kind);
    for (const message of history.warnings) warn(message);
    const workloads = options.kinds.length === 1 ? ` in a workload of the kind "${options.kinds[0]}"` : '';
    if (history.points.length === 0)
      warn(`${name} has fewer than two versions in ${options.history} that can be timed${workloads}.`);
    if (history.noisy.size > 0)
      warn(
        `${[...history.noisy].map((one) => `"${one}"`).join(', ')} of ${name} was noisy, so a small change may be missed. Close other programs, or raise --seconds.`,
      );
    const [baseline] = history.points;
    const absent = [...past.unfit].filter(([, why]) => why === undefined);
    if (baseline && absent.length > 0)
      warn(
        `${name} is only timed from ${shortCommit(baseline.commit)} on, since it did not exist under that name before. Reef does not follow a rename.`,
      );
    const order = (one: Commit) => range.commits.findIndex(({ commit }) => commit === one.commit);
    const oldestFirst = <T extends Commit>(list: T[]) => list.toSorted((a, b) => order(a) - order(b));
    document.history?.push(...oldestFirst(history.points));
    document.changes?.push(...oldestFirst(history.changes));
    for (const commit of range.commits) {
      const message = past.unfit.get(commit.commit);
      if (message !== undefined)
        document.skippedCommits?.push({ ...commit, problem: problem.id, solver: name, message });
    }
  }
}
