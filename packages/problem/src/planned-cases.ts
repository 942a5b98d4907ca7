import { basename } from 'node:path';
import { FileError } from '@reef/core/errors';
import { suggestion } from '@reef/core/suggest';
import type { CaseSpec, MadeInput } from './case-spec.ts';
import type { Problem } from './problem.ts';
import type { PlanEntry } from './settings.ts';

type Makers = Pick<Problem, 'settings' | 'generators' | 'planGenerators' | 'descriptionPath'>;

/** The cases of the problem's plan. A fault in the plan is an error in `settingsPath`. */
export function plannedCases(problem: Makers, storedNames: string[], settingsPath: string): CaseSpec[] {
  const taken = new Set(storedNames);
  return (problem.settings.plan ?? []).map((entry) => {
    const name = entry.name.normalize();
    const fault = (cause: string) =>
      new FileError(settingsPath, (file) => `${file}: the planned case "${name}" ${cause}`);
    if (taken.has(name)) throw fault('has the name of another case.');
    taken.add(name);
    return { name, input: inputOf(entry, problem, fault), answer: { kind: 'reference' }, sha256: entry.sha256 };
  });
}

function inputOf(
  entry: PlanEntry,
  { generators: seeded, planGenerators, descriptionPath }: Makers,
  fault: (cause: string) => Error,
): MadeInput {
  const { generator, args, size, seed } = entry;
  const generators = [...seeded, ...planGenerators];
  const source = generators.find(({ name, path }) => generator === name || generator === basename(path));
  if (source) {
    if (size !== undefined || seed !== undefined)
      throw fault(`has a size or a seed, but "${generator}" is a program. Give it "args".`);
    return { kind: 'program', source, planned: { args: (args ?? []).map(String) } };
  }
  if (descriptionPath !== undefined && args === undefined)
    return {
      kind: 'program',
      source: { path: descriptionPath },
      planned: { generator, size: size ?? 'max', seed: seed ?? 1 },
    };
  if (generator === undefined)
    throw fault(`names no generator${args ? ' for its "args"' : ', and the problem has no input.ts'}.`);
  const names = generators.map(({ name }) => name);
  throw fault(
    `names "${generator}", which is none of the problem's generator programs.${suggestion(generator, names)}`,
  );
}
