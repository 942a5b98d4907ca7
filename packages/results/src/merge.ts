import { ReefError } from '@reef/core/errors';
import { checkVersion, parseAs, readJson } from '@reef/core/json-file';
import { groupBy } from '@reef/core/memo';
import { compareNaturally } from '@reef/core/natural-order';
import { shownPath } from '@reef/core/paths';
import { type BenchDocument, benchDocument } from './bench-document.ts';
import type { CheckDocument } from './check-document.ts';
import { checkDocument } from './check-document.ts';
import { rowKey, toDocument } from './solver-results.ts';
import type { StrengthDocument } from './strength-document.ts';
import { strengthDocument } from './strength-document.ts';
import type { StressDocument } from './stress-document.ts';
import { stressDocument } from './stress-document.ts';
import { type Cell, type Notice, type Row, type TestDocument, testDocument } from './test-document.ts';

import { REJECTIONS } from './verdict.ts';

const RESULTS_LIMIT_MB = 256;

export interface Results {
  test?: TestDocument;
  benches: BenchDocument[];
  checks: CheckDocument[];
  stresses: StressDocument[];
  strengths: StrengthDocument[];
}

/** Reads the --json output of test, bench, check, stress and strength, in any mix. */
export async function readResults(paths: string[]): Promise<Results> {
  const tests: TestDocument[] = [];
  const others: Omit<Results, 'test'> = { benches: [], checks: [], stresses: [], strengths: [] };
  for (const path of paths) {
    const value = Object(await readJson(path, RESULTS_LIMIT_MB));
    checkVersion(value, path, 1);
    if (!['results', 'comparisons', 'solutions', 'mutants', 'outcome'].some((key) => key in value)) {
      if (typeof value.error === 'string')
        throw new ReefError(`${shownPath(path)} is from a failed run: ${value.error}`);
      throw new ReefError(
        `${shownPath(path)} is not the output of "reef test --json", nor that of bench, check, stress or strength.`,
      );
    }
    if ('results' in value) tests.push(parseAs(testDocument, value, shownPath(path)));
    if ('comparisons' in value) others.benches.push(parseAs(benchDocument, value, shownPath(path)));
    if ('solutions' in value) others.checks.push(parseAs(checkDocument, value, shownPath(path)));
    if ('mutants' in value) others.strengths.push(parseAs(strengthDocument, value, shownPath(path)));
    if ('outcome' in value) others.stresses.push(parseAs(stressDocument, value, shownPath(path)));
  }
  return { test: tests.length > 0 ? mergeTests(tests) : undefined, ...others };
}

export async function readTestDocument(path: string): Promise<TestDocument> {
  return parseAs(testDocument, await readJson(path, RESULTS_LIMIT_MB), shownPath(path));
}

/** One document from several. Whatever is missing or repeated becomes an error in it. */
export function mergeTests(documents: TestDocument[]): TestDocument {
  const cells = documents.flatMap(({ results }) => results);
  const rows = unique([...documents.flatMap(({ solvers }) => solvers), ...cells.map(plainRow)], rowKey);
  const cellsByRow = groupBy(cells, rowKey);
  const gaps = shardGaps(documents);
  if (gaps.length === 0) gaps.push(...rows.flatMap((row) => cellGaps(row, cellsByRow.get(rowKey(row)) ?? [])));
  const merged = toDocument({
    results: rows.flatMap((row) =>
      (cellsByRow.get(rowKey(row)) ?? []).sort((a, b) => compareNaturally(a.case, b.case)),
    ),
    solvers: rows.map((row) => ({ ...row, caseCount: row.caseCount || (cellsByRow.get(rowKey(row))?.length ?? 0) })),
    inputs: unique(
      documents.flatMap(({ inputs = [] }) => inputs),
      (input) => `${input.problem}\0${input.case}`,
    ),
    errors: [
      ...gaps,
      ...unique(
        documents.flatMap(({ errors }) => errors),
        JSON.stringify,
      ),
    ],
    warnings: unique(
      documents.flatMap(({ warnings }) => warnings),
      JSON.stringify,
    ),
  });
  if (merged.ok && documents.some(({ ok }) => !ok)) {
    return { ...merged, ok: false, errors: [{ message: 'One of the files says that its run failed, but not why.' }] };
  }
  return merged;
}

function shardGaps(documents: TestDocument[]): Notice[] {
  const shards = documents.flatMap(({ shard }) => shard ?? []);
  if (shards.length === 0) return [];
  const [{ count, matrix }] = shards;
  if (shards.some((shard) => shard.count !== count || shard.matrix !== matrix)) {
    return [
      { message: 'The shards were split from different matrices. Run them all on one commit, with the same flags.' },
    ];
  }
  const byIndex = groupBy(shards, ({ index }) => index);
  return Array.from({ length: Math.min(count, shards.length + 20) }, (_, at) => at + 1).flatMap((index) => {
    const times = byIndex.get(index)?.length ?? 0;
    return times === 1 ? [] : { message: `Shard ${index}/${count} is ${times === 0 ? 'missing' : 'repeated'}.` };
  });
}

function cellGaps({ problem, solver, caseCount }: Row, cells: Cell[]): Notice[] {
  const repeated = [...groupBy(cells, (cell) => cell.case)].find(([, same]) => same.length > 1);
  if (repeated) return [{ problem, message: `${solver} has more than one result for the case ${repeated[0]}.` }];
  return cells.length < caseCount
    ? [{ problem, message: `${solver} has results for ${cells.length} of ${caseCount} cases.` }]
    : [];
}

/** For a document with only the contract's fields. A limit of 0 is an unknown one. */
function plainRow({ problem, solver }: Cell): Row {
  const wrong = solver.startsWith('wrong-');
  const expectedRejections = wrong ? [...REJECTIONS] : [];
  return {
    problem,
    solver,
    file: null,
    timeLimitMs: 0,
    memoryLimitMb: 0,
    expectedRejections,
    mustBeRejected: wrong,
    caseCount: 0,
  };
}

function unique<T>(items: T[], keyOf: (item: T) => string): T[] {
  return [...groupBy(items, keyOf).values()].map(([first]) => first);
}
