import { ignoreAbort } from '@reef/core/errors';
import { readSource } from '@reef/languages/source-file';
import type { Problem } from '@reef/problem/problem';
import type { FileSolver } from '@reef/problem/solvers';
import { type ExplainDocument, findingText } from '@reef/results/explain-document';
import { MutantBuilder } from '../edits/mutant-builder.ts';
import { repairsOf } from '../edits/repairs.ts';
import { isParsed, PARSED_LANGUAGES, ParsedSource } from '../edits/syntax.ts';
import type { LimitOptions } from '../options.ts';
import type { Counterexample } from '../stress/probe.ts';
import type { SearchSetup } from '../stress/search-setup.ts';
import { cluesOf, mayLackRoom } from './clues.ts';
import { FixSearch, type FixSearchOptions } from './fix-search.ts';
import { crashOf, failingLinesOf, lastingStateOf, type Suspect, wrongPrintOf } from './suspects.ts';

export type Explanation = Pick<ExplainDocument, 'fixes' | 'suspects' | 'edits' | 'notes'>;

export interface Explaining extends Omit<FixSearchOptions, 'failure' | 'edits' | 'needsRoom'> {
  limits: LimitOptions & { compare?: string };
  hint?: boolean;
}

/** The edits that mend a failure or, with none, what is certain about it. After an abort, what is known by then. */
export async function explainFailure(
  setup: SearchSetup,
  solver: FileSolver,
  failure: Counterexample,
  options: Explaining,
): Promise<Explanation> {
  const { session, problem, probe } = setup;
  const findCrash = () => crashOf(setup, solver, failure).catch(ignoreAbort);
  const { kind, name } = probe.solver.program.language ?? {};
  const whyNot = !isParsed(kind)
    ? `Reef looks for the wrong line in ${PARSED_LANGUAGES}. It cannot do that in ${name}.`
    : probe.judge.outputJudge === undefined && 'Reef cannot look for the wrong line in an interactive problem.';
  if (whyNot || !isParsed(kind))
    return { fixes: [], suspects: await recordsOf(setup, solver, [await findCrash()]), notes: [whyNot as string] };

  const source = await ParsedSource.parse(await readSource(solver.path), kind);
  const edits = repairsOf(source, cluesOf(failure));
  const builder = new MutantBuilder(session, problem, solver, options.limits);
  const search = new FixSearch(setup, source, builder, {
    ...options,
    failure,
    edits,
    needsRoom: mayLackRoom(failure),
  });
  const suspects: (Suspect | undefined)[] = [];
  try {
    await search.run();
    if (search.fixes.length === 0) {
      suspects.push(await findCrash());
      suspects.push(
        ...search.tooSlow.slice(0, 1).map(({ line }) => ({ line, finding: { kind: 'right-but-slow' } }) as const),
      );
      suspects.push(await lastingStateOf(source, search, failure));
      suspects.push(...(await failingLinesOf(search, options.signal)));
      // A checker may accept an output whose tokens differ from the answer's.
      if (probe.judge.helpers.length === 0 && isExact(problem) && !options.limits.compare)
        suspects.push(await wrongPrintOf(source, search, failure));
    }
  } catch (error) {
    if (!options.signal.aborted) throw error;
  } finally {
    search.close();
  }
  const file = session.context.show(solver.path);
  const fixes = search.fixes.map(({ edit: { line, before, after }, coverage }) => ({
    file,
    line,
    before,
    after: options.hint ? undefined : after,
    ...coverage,
    confirmedBy: coverage.runs > 0 ? ('search' as const) : ('stored-cases' as const),
    soleReference: failure.soleReference,
  }));
  const hasOtherFiles = probe.solver.program.dependencies.length > 1 && fixes.length === 0;
  return {
    fixes,
    suspects: fixes.length > 0 ? [] : await recordsOf(setup, solver, suspects),
    edits: { tried: search.tried, total: edits.length },
    notes: hasOtherFiles ? [`Reef only tried edits of ${file}, and not of the files that it imports or includes.`] : [],
  };
}

function isExact({ comparison: { ignoreCase, ignoreOrder, absolute, relative }, settings }: Problem): boolean {
  return !ignoreCase && !ignoreOrder && absolute === undefined && relative === undefined && !settings.function;
}

async function recordsOf({ session }: SearchSetup, solver: FileSolver, suspects: (Suspect | undefined)[]) {
  const records: Explanation['suspects'] = [];
  for (const { path = solver.path, line, finding } of suspects.filter((one) => one !== undefined)) {
    const source = (await readSource(path)).split(/\r\n?|\n/)[line - 1] ?? '';
    records.push({ file: session.context.show(path), line, kind: finding.kind, reason: findingText(finding), source });
  }
  return records;
}
