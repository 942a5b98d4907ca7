import { ignoreAbort } from '@reef/core/errors';
import { readSource } from '@reef/languages/source-file';
import type { Problem } from '@reef/problem/problem';
import type { FileSolver } from '@reef/problem/solvers';
import { type ExplainDocument, findingText } from '@reef/results/explain-document';
import { MutantBuilder } from '../edits/mutant-builder.ts';
import { repairsOf } from '../edits/repairs.ts';
import { isParsed, PARSED_LANGUAGES, ParsedSource } from '../edits/syntax.ts';
import { runModeOf } from '../judge/run-mode.ts';
import type { LimitOptions } from '../options.ts';
import type { Counterexample } from '../stress/probe.ts';
import type { SearchSetup } from '../stress/search-setup.ts';
import { cluesOf, mayLackRoom } from './clues.ts';
import type { Leads } from './edit-order.ts';
import { FixSearch, type FixSearchOptions } from './fix-search.ts';
import { crashOf, failingLinesOf, lastingStateOf, type Suspect, wrongPrintOf } from './suspects.ts';

export type Explanation = Pick<ExplainDocument, 'fixes' | 'suspects' | 'edits' | 'notes'>;

export interface Explaining extends Omit<FixSearchOptions, 'failure' | 'edits' | 'failsChecks' | keyof Leads> {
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
  // This comes first, so that it is known after an abort too.
  const crash = await crashOf(setup, solver, failure).catch(ignoreAbort);
  const withoutEdits = async (note: string) => ({
    fixes: [],
    suspects: await recordsOf(setup, solver, [crash]),
    notes: [note],
  });
  const { kind, name } = probe.solver.program.language ?? {};
  if (!isParsed(kind))
    return withoutEdits(`Reef looks for the wrong line in ${PARSED_LANGUAGES}. It cannot do that in ${name}.`);
  if (!runModeOf(problem).runsAlone)
    return withoutEdits('Reef cannot look for the wrong line in an interactive problem.');
  if (!probe.canJudgeNewInputs && problem.cases().cases.every(({ answer }) => answer === undefined))
    return withoutEdits('With no reference and no stored answer, nothing could confirm a fix, so Reef tried no edit.');

  const source = await ParsedSource.parse(await readSource(solver.path), kind);
  const edits = repairsOf(source, cluesOf(failure));
  const builder = new MutantBuilder(session, problem, solver, options.limits);
  const failsChecks = crash?.finding.kind === 'check';
  const search = new FixSearch(setup, source, builder, {
    ...options,
    failure,
    edits,
    failsChecks,
    needsRoom: failsChecks || mayLackRoom(failure),
    crashLine: crash?.path === solver.path ? crash.line : undefined,
  });
  const suspects: (Suspect | undefined)[] = [crash];
  try {
    await search.run();
    const { fixes, tooSlow, screen, tracer } = search;
    if (tooSlow.length > 0) suspects.push({ line: tooSlow[0].line, finding: { kind: 'right-but-slow' } });
    if (fixes.length === 0 && tracer) {
      const study = { source, failure, screen, tracer };
      suspects.push(await lastingStateOf(study));
      suspects.push(...(await failingLinesOf(study, options.signal)));
      // A checker may accept an output whose tokens differ from the answer's.
      if (probe.judge.helpers.length === 0 && isExact(problem) && !options.limits.compare)
        suspects.push(await wrongPrintOf(study));
    }
  } catch (error) {
    if (!options.signal.aborted) throw error;
  } finally {
    search.close();
  }
  const file = session.context.show(solver.path);
  const fixes = search.fixes.map(({ edit: { line, before, after }, evidence }) => ({
    file,
    line,
    before,
    after: options.hint ? undefined : after,
    ...evidence,
    soleReference: failure.soleReference,
  }));
  const hasOtherFiles = probe.solver.program.dependencies.length > 1 && fixes.length === 0;
  return {
    fixes,
    suspects: fixes.length > 0 ? [] : await recordsOf(setup, solver, suspects),
    edits: { tried: search.tried, total: edits.length, unconfirmed: search.unsettled.length },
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
