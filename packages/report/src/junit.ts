import { groupBy } from '@reef/core/memo';
import { visible } from '@reef/core/visible';
import { solverResultsOf } from '@reef/results/solver-results';
import type { TestDocument } from '@reef/results/test-document';
import { plainFailureText } from './failure-text.ts';

interface Entry {
  suite: string;
  className: string;
  name: string;
  seconds: number;
  file?: string | null;
  fault?: { tag: 'failure' | 'error'; type: string; text: string };
}

/** A suite for each problem and a test case for each cell. Faults that belong to no cell get test cases of their own. */
export function junitXml(document: TestDocument): string {
  const entries = solverResultsOf(document).flatMap(({ row, cells, unexpected, unmet, missesScore }): Entry[] => {
    const common = { suite: row.problem, className: `${row.problem}.${row.solver}`, file: row.file };
    const failed = new Set(unexpected);
    const ofCells = cells.map((cell): Entry => {
      const entry = { ...common, name: cell.case, seconds: (cell.wallMs ?? 0) / 1000 };
      if (!failed.has(cell)) return entry;
      const text = plainFailureText(cell);
      return { ...entry, fault: { tag: cell.verdict === 'FAIL' ? 'error' : 'failure', type: cell.verdict, text } };
    });
    if (unmet === undefined) return ofCells;
    return [
      ...ofCells,
      {
        ...common,
        name: missesScore ? 'gets its score' : 'is rejected',
        seconds: 0,
        fault: { tag: 'failure', type: missesScore ? 'wrong score' : 'not rejected', text: unmet },
      },
    ];
  });
  for (const { problem = 'reef', message } of document.errors) {
    entries.push({
      suite: problem,
      className: problem,
      name: 'can be judged',
      seconds: 0,
      fault: { tag: 'error', type: 'broken', text: message },
    });
  }
  const suites = [...groupBy(entries, ({ suite }) => suite)].flatMap(([name, own]) => [
    `  <testsuite${attributes({ name, ...totals(own) })}>`,
    ...own.map(testCase),
    '  </testsuite>',
  ]);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes({ name: 'reef', ...totals(entries) })}>`,
    ...suites,
    '</testsuites>',
    '',
  ].join('\n');
}

function testCase({ className, name, seconds, file, fault }: Entry): string {
  const opening = `    <testcase${attributes({ classname: className, name, time: seconds.toFixed(3), ...(file && { file }) })}`;
  if (fault === undefined) return `${opening}/>`;
  const { tag, type, text } = fault;
  return `${opening}>\n      <${tag}${attributes({ type, message: `${type}: ${text.split('\n')[0]}` })}>${escapeXml(text)}</${tag}>\n    </testcase>`;
}

function totals(entries: Entry[]) {
  const withTag = (tag: string) => entries.filter(({ fault }) => fault?.tag === tag).length;
  const time = entries.reduce((sum, { seconds }) => sum + seconds, 0).toFixed(3);
  return { tests: entries.length, failures: withTag('failure'), errors: withTag('error'), time };
}

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => ` ${name}="${escapeXml(String(value)).replaceAll('\n', '&#10;')}"`)
    .join('');
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** XML cannot hold most control characters even as entities, so they are spelled out first. */
function escapeXml(text: string): string {
  return visible(text).replace(/[&<>"]/g, (char) => ENTITIES[char]);
}
