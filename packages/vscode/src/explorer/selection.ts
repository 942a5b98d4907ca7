// Which solvers and cases a request of the Test Explorer, or a saved file, asks for.

import { isInside } from '@reef/core/paths';
import { isHeader } from '@reef/languages/source-file';
import { idOf, type SolverTarget, type Target } from '../target.ts';

/** One solver with the names of some cases. With none, it meets all of them. */
export interface Selected extends SolverTarget {
  cases?: string[];
}

export function select(included: Target[], excluded: Target[]): Selected[] {
  const left = new Set(excluded.map(idOf));
  const bySolver = new Map<string, Selected>();
  for (const { problem, solver: named, case: one } of included)
    for (const solver of named ? [named] : problem.solvers) {
      const id = idOf({ problem, solver });
      if (left.has(id) || left.has(idOf({ problem }))) continue;
      const earlier = bySolver.get(id) ?? { cases: [] };
      bySolver.set(id, { problem, solver, cases: one && earlier.cases && [...earlier.cases, one.name] });
    }
  return [...bySolver.values()].flatMap((selected) => {
    const all = selected.cases ?? selected.problem.cases.map(({ name }) => name);
    const kept = all.filter((name) => !left.has(idOf({ ...selected, case: { name } })));
    if (kept.length === all.length) return selected;
    return kept.length > 0 ? { ...selected, cases: kept } : [];
  });
}

/** A solver's file concerns that solver, and a problem's other files concern the problem. A header may concern all. */
export function affectedBy(path: string, watched: Selected[], known: Target[]): Selected[] {
  const isSolver = known.some(({ problem }) => problem.solvers.some((solver) => solver.path === path));
  if (isSolver)
    return watched.filter(({ problem, solver }) => solver.path === path || problem.references.includes(path));
  const isOwn = ({ problem }: Target) => isInside(problem.folder, path);
  if (known.some(isOwn) && !isHeader(path)) return watched.filter(isOwn);
  return watched.filter(({ problem }) => isInside(problem.cwd, path));
}
