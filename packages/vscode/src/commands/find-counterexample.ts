import { resolve } from 'node:path';
import { notify, withProgress } from '../notify.ts';
import { labelOf, type SolverTarget } from '../target.ts';
import { explain } from './explain.ts';
import type { Parts } from './parts.ts';
import { askForReference, searchOptions, settings } from './reference.ts';
import { sayNothingFound, showCounterexample } from './search-result.ts';

export async function findCounterexample(parts: Parts, target: SolverTarget): Promise<void> {
  const { engine, problems, runner } = parts;
  const options = { ...searchOptions(target), seconds: settings().get<number>('searchSeconds') };
  const document = await withProgress(`Looking for an input that ${labelOf(target)} fails`, (listening) =>
    engine.call('findCounterexample', target.problem.cwd, options, listening),
  );
  if (document === undefined) return askForReference(parts, target, () => findCounterexample(parts, target));
  const { counterexample, kept, notes } = document;
  if (counterexample === null) return sayNothingFound(document);
  const problem = await problems.refresh(target.problem);
  const saved = problem.cases.find(({ files }) => kept && files?.input === resolve(problem.cwd, kept.file));
  if (saved) await runner.run([{ problem, solver: target.solver }]);
  await showCounterexample(parts, saved?.name ?? 'counterexample', counterexample, kept?.file);
  const sentences = [
    `${labelOf(target)} gets ${counterexample.verdict} on ${saved ? `the case ${saved.name}` : 'this input'}.`,
    ...notes,
  ];
  notify('warning', sentences.filter(Boolean).join(' '), { Explain: () => explain(parts, { ...target, problem }) });
}
