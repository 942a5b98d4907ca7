import { groupBy } from '@reef/core/memo';
import { compareNaturally } from '@reef/core/natural-order';
import { toTestDocument } from './exit-codes.ts';
import { mergeInputs } from './shown-input.ts';
import { rowKey, solverResultsOf } from './solver-results.ts';
import type { Cell, Notice, Row, TestDocument } from './test-document.ts';
import { REJECTIONS } from './verdict.ts';

/** One document from several. Whatever is missing or repeated becomes an error in it. */
export function mergeTests(documents: TestDocument[]): TestDocument {
  const cells = documents.flatMap(({ results }) => results);
  const rows = unique([...documents.flatMap(({ solvers }) => solvers), ...cells.map(plainRow)], rowKey);
  const cellsByRow = groupBy(cells, rowKey);
  const gaps = shardGaps(documents);
  if (gaps.length === 0) gaps.push(...rows.flatMap((row) => cellGaps(row, cellsByRow.get(rowKey(row)) ?? [])));
  const merged = toTestDocument({
    results: rows.flatMap((row) =>
      (cellsByRow.get(rowKey(row)) ?? []).sort((a, b) => compareNaturally(a.case, b.case)),
    ),
    solvers: rows.map((row) => ({ ...row, caseCount: row.caseCount || (cellsByRow.get(rowKey(row))?.length ?? 0) })),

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
  merged.inputs = mergeInputs(
    documents.flatMap(({ inputs = [] }) => inputs),
    solverResultsOf(merged).flatMap(({ unexpected }) => unexpected),
  );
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
