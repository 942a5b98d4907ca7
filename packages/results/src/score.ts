import type { Cell, Group, Row, Score } from './test-document.ts';

/** Nothing unless every case of every group has a verdict that is the solver's own doing. */
export function scoreOf({ problem, solver, groups }: Row, cells: Cell[]): Score | undefined {
  if (groups === undefined) return undefined;
  const verdicts = new Map(cells.map((cell) => [cell.case, cell.verdict]));
  const isKnown = (name: string) => ![undefined, 'FAIL', 'UNCHECKED'].includes(verdicts.get(name));
  if (!groups.every(({ cases }) => cases.every(isKnown))) return undefined;
  const passes = ({ cases }: Group) => cases.every((name) => verdicts.get(name) === 'AC');
  const scores = groups.map((group) => ({
    name: group.name,
    score: [group, ...groupsNeededBy(group, groups)].every(passes) ? group.points : 0,
  }));
  return {
    problem,
    solver,
    score: total(scores.map(({ score }) => score)),
    maxScore: total(groups.map(({ points }) => points)),
    groups: scores,
  };
}

/** At any depth. In a ring of needs, that has the group itself. */
export function groupsNeededBy(group: Group, groups: Group[]): Group[] {
  const neededBy = ({ needs }: Group) => groups.filter(({ name }) => needs.includes(name));
  const needed = new Set(neededBy(group));
  for (const one of needed) for (const further of neededBy(one)) needed.add(further);
  return [...needed];
}

/** Rounded, so that 0.1 and 0.2 make the 0.3 that a setter declares. */
function total(points: number[]): number {
  return Number(points.reduce((sum, part) => sum + part, 0).toPrecision(12));
}
