import { readFileSync } from 'node:fs';
import { ReefError } from '@reef/core/errors';
import { hashOf } from '@reef/core/hash';
import type { Problem } from '@reef/problem/problem';
import type { FileSolver } from '@reef/problem/solvers';
import { chooseSolvers, commandSolver } from '@reef/problem/solvers';
import type { Session } from '../judge/session.ts';
import type { ChosenSolver } from './accepted-solvers.ts';
import type { Pair } from './race.ts';

/** The solvers to race, baseline first. One named solver is set against the reference, unless it races its own past. */
export function solversToRace(
  problem: Problem,
  words: readonly string[],
  againstPast: boolean,
  command?: string,
): ChosenSolver[] {
  if (command === undefined) return fileSolversToRace(problem, words, againstPast);
  // A command is set against the named solvers or, with none, against the reference if there is one.
  const others =
    words.length > 0 || problem.references.length === 0 || problem.looseFile ? words : [problem.references[0].name];
  const rivals = problem.solvers.length + others.length > 0 ? fileSolversToRace(problem, others, true) : [];
  return [...rivals, { name: 'command', solver: commandSolver(command), home: problem }];
}

function fileSolversToRace(problem: Problem, words: readonly string[], againstPast: boolean): ChosenSolver[] {
  const named = chooseSolvers(problem, words);
  const solvers =
    words.length > 0 ? named : problem.solvers.filter(({ expectedRejections }) => expectedRejections.length === 0);
  const reference = problem.references.at(0);
  const isReference = (solver: FileSolver) => solver.path === reference?.path;
  const needsBaseline = reference && named.length === 1 && !isReference(named[0]) && !againstPast;
  const all = needsBaseline ? chooseSolvers(problem, [reference.name, ...words]) : solvers;
  if (all.length === 0 && words.length === 0) throw new ReefError(`${problem.id} has no solver to benchmark.`);
  return all
    .toSorted((a, b) => Number(isReference(b)) - Number(isReference(a)))
    .map((solver) => ({ name: solver.name, solver, home: problem }));
}

export function nameThen(name: string, revision: string): string {
  return `${name}@${revision}`;
}

/** Each solver against its own past or, with no revision, against the first. */
export function pairsAmong(names: string[], revision?: string): Pair[] {
  if (revision === undefined) return names.slice(1).map((name) => [name, names[0]]);
  return names.flatMap((name): Pair[] =>
    names.includes(nameThen(name, revision)) ? [[name, nameThen(name, revision)]] : [],
  );
}

/** Whether two solvers are built from the same text with the same flags, wherever their files lie. */
export async function builtAlike(session: Session, ...chosen: [ChosenSolver, ChosenSolver]): Promise<boolean> {
  const [a, b] = await Promise.all(
    chosen.map(async ({ home, solver }) => {
      const program = await session.buildProgram(home, solver).catch(() => undefined);
      const contents = new Set(program?.dependencies.map((file) => hashOf(readFileSync(file))));
      return program && JSON.stringify([[...contents].sort(), program.language, home.settings.standards]);
    }),
  );
  return a !== undefined && a === b;
}
