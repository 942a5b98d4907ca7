import type { Cell, ExpectedScore, Group, Row, Score } from './test-document.ts';

/** Nothing unless every case of every group has a verdict that is the solver's own doing. */
export function scoreOf({ problem, solver, groups }: Row, cells: Cell[]): Score | undefined {
  if (groups === undefined) return undefined;
  const byCase = new Map(cells.map((cell) => [cell.case, cell]));
  const isKnown = (name: string) => ![undefined, 'FAIL', 'UNCHECKED'].includes(byCase.get(name)?.verdict);
  if (!groups.every(({ cases }) => cases.every(isKnown))) return undefined;
  const cellsOf = ({ cases }: Group) => cases.map((name) => byCase.get(name) as Cell);
  const passes = (group: Group) => cellsOf(group).every(({ verdict }) => verdict === 'AC');
  const scores = groups.map((group) => ({
    name: group.name,
    score: groupsNeededBy(group, groups).every(passes) ? pointsOf(group, cellsOf(group)) : 0,
  }));
  return {
    problem,
    solver,
    score: total(scores.map(({ score }) => score)),
    maxScore: total(groups.map(({ points }) => points)),
    groups: scores,
  };
}

function pointsOf({ points, scoring }: Group, cells: Cell[]): number {
  const full = scoring === 'sum' ? points / cells.length : points;
  const earned = cells.map(({ verdict, award }) => {
    if (verdict !== 'AC') return 0;
    if (scoring === undefined || award === undefined) return full;
    return 'points' in award ? award.points : award.share * full;
  });
  return scoring === 'sum' ? Math.min(points, total(earned)) : earned.reduce((least, one) => Math.min(least, one));
}

export function meetsScore({ score, maxScore }: Score, expected: ExpectedScore): boolean {
  if (expected === 'partial') return score > 0 && score < maxScore;
  return Array.isArray(expected) ? expected[0] <= score && score <= expected[1] : score === expected;
}

/** Completes "It must score ...". */
export function expectedScoreText(expected: ExpectedScore): string {
  if (expected === 'partial') return 'some points but not all';
  return Array.isArray(expected) ? `from ${expected[0]} to ${expected[1]}` : String(expected);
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
