import { groupBy } from '@reef/core/memo';
import type { WorkloadKind } from '@reef/results/bench-document';
import type { Version } from './past-versions.ts';
import { type Pair, race } from './race.ts';
import type { Samples } from './statistics.ts';
import {
  type BenchSetup,
  loopEntries,
  loopWorkload,
  processWorkload,
  solversToTimeWarm,
  type Workload,
  warmWorkload,
} from './workloads.ts';

type Shared = Omit<BenchSetup, 'solvers'>;

/** The workloads of one kind that two versions or more can run. A hot loop counts if it has a variant named `solver`. */
export async function workloadsFor(
  shared: Shared,
  versions: Version[],
  kind: WorkloadKind,
  solver: string,
  warn: (message: string) => void,
): Promise<Workload[]> {
  const places = shared.cases.map(({ name }) => name);
  const solvers = versions.map(({ accepted }) => ({
    ...accepted,
    cells: accepted.cells.filter((cell) => places.includes(cell.case)),
  }));
  const setup = { ...shared, solvers };
  if (kind === 'process') return [await processWorkload(setup)];
  if (kind === 'warm') {
    const able = await solversToTimeWarm(setup, warn);
    return able.length >= 2 ? [warmWorkload(setup, able)] : [];
  }
  const entries = [];
  for (const { home, commit } of versions)
    entries.push(...(await loopEntries(shared.session, home, (variant) => (variant === solver ? commit : undefined))));
  return [...groupBy(entries, ({ entry }) => entry.loop.name)]
    .filter(([, own]) => own.length >= 2)
    .map(([name, own]) => loopWorkload(setup, name, new Map(own.map(({ solver: commit, entry }) => [commit, entry]))));
}

/** Each version's samples, from one race that goes on until every pair of neighbours is decided. */
export function raceVersions({ solverNames, round, kind }: Workload, budgetMs: number): Promise<Map<string, Samples>> {
  const neighbours = solverNames.slice(1).map((name, at): Pair => [name, solverNames[at]]);
  return race(solverNames, neighbours, budgetMs, round, kind === 'loop');
}
