import type { JsonValue } from '@reef/input/json-values';
import { parseValue, printArguments, printValue } from '@reef/input/json-values';
import type { CaseSpec } from '../case-spec.ts';

type Element = import('parse5').DefaultTreeAdapterTypes.Element;
type Node = import('parse5').DefaultTreeAdapterTypes.Node;

const RESULT_HEADING = /^(results?|returns?|answers?|output|결과)$/i;

/**
 * The examples in a Programmers README: a table with a column for each argument, and then the result. The columns are
 * not always in the order of the parameters, so a solution's `source` says which is which.
 */
export async function readExamples(readme: string, source: string): Promise<{ cases: CaseSpec[]; reason?: string }> {
  const { parseFragment } = await import('parse5');
  const nodes = descendants(parseFragment(readme));
  const heading = nodes.findIndex(
    (node) =>
      /^(h\d|p|strong)$/.test(node.nodeName) &&
      /^\W*(입출력\s*예(제|시)?|예제\s*입출력)\W*$/u.test(textOf(node).replace(/[[\]]/g, '').trim()),
  );
  const tables = nodes.flatMap((node, at) => (node.nodeName === 'table' ? { at, rows: rowsOf(node) } : []));
  const withResult = tables.filter(({ rows }) => RESULT_HEADING.test(rows[0]?.at(-1) ?? ''));
  const table = (heading >= 0 && tables.find(({ at }) => at > heading)) || (withResult.length === 1 && withResult[0]);
  if (!table || table.rows.length < 2) return { cases: [], reason: 'its README has no table of examples' };
  const [header, ...rows] = table.rows;
  const parameters: string[] = /\bsolution\s*(?:=\s*)?\(([^)]*)\)/.exec(source)?.[1].match(/\w+/g) ?? [];
  const places = header.slice(0, -1).map((name) => parameters.indexOf(name));
  const order = [...places.keys()].sort((a, b) => (places.includes(-1) ? 0 : places[a] - places[b]));
  const cases: CaseSpec[] = [];
  for (const [at, row] of rows.entries()) {
    const values = row.map(valueIn);
    const odd = row.length === header.length ? values.indexOf(undefined) : row.length - 1;
    if (odd >= 0)
      return {
        cases: [],
        reason: `the examples in its README, since "${row[odd]?.slice(0, 40)}" in row ${at + 1} cannot be read without guessing`,
      };
    const answer = { kind: 'text', text: `${printValue(values.pop())}\n` } as const;
    cases.push({
      name: `example-${at + 1}`,
      input: { kind: 'text', text: printArguments(order.map((column) => values[column])) },
      answer,
    });
  }
  return { cases };
}

/** JSON, which the site also writes with single or curly quotes, and with Python's True and False. */
function valueIn(cell: string): JsonValue | undefined {
  const plain = cell.replace(/[“”]/g, '"').replace(/[‘’]/g, "'");
  const requoted = plain.replace(/"(?:[^"\\]|\\.)*"|'([^'\\]*)'|\b(True|False)\b/g, (whole, quoted, truth) =>
    quoted === undefined ? (truth?.toLowerCase() ?? whole) : JSON.stringify(quoted),
  );
  for (const text of [cell, requoted]) {
    try {
      const value = parseValue(text);
      return /^\{/.test(text) ? undefined : value;
    } catch {
      // The next spelling may do.
    }
  }
  return undefined;
}

function rowsOf(table: Node): string[][] {
  return descendants(table)
    .filter(({ nodeName }) => nodeName === 'tr')
    .map((row) =>
      (row as Element).childNodes
        .filter(({ nodeName }) => /^t[dh]$/.test(nodeName))
        .map((cell) => textOf(cell).replaceAll('\u00a0', ' ').trim()),
    );
}

function descendants(node: Node): Node[] {
  return 'childNodes' in node ? node.childNodes.flatMap((child) => [child, ...descendants(child)]) : [];
}

function textOf(node: Node): string {
  return descendants(node)
    .map((inner) => ('value' in inner ? inner.value : ''))
    .join('');
}
