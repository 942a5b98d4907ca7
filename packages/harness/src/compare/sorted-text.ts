import type { ComparisonRules } from '@reef/problem/comparison';
import { type ByteSource, memorySource } from './byte-source.ts';
import { sortedValues } from './value-order.ts';

const TOKEN = /[^ \t-\r]+/g;

/** The text with its lines sorted and, if the rules go deep, the tokens inside each line. The gaps stay in place. */
export function sortedText(source: ByteSource, rules: ComparisonRules): ByteSource {
  const hasTolerance = (rules.absolute ?? rules.relative) !== undefined;
  const keyOf = (token: string) => (hasTolerance && Number.isFinite(Number(token)) ? Number(token) : token);
  const tokensOf = (line: string): string[] => line.match(TOKEN) ?? [];
  const withSortedTokens = (line: string) => {
    const tokens = sortedValues(tokensOf(line), keyOf, rules);
    let at = 0;
    return line.replace(TOKEN, () => tokens[at++]);
  };
  const lines = source.read(0, source.size).toString('latin1').split('\n');
  const blankEnd = lines.splice(lines.findLastIndex((line) => tokensOf(line).length > 0) + 1);
  const inner = rules.ignoreOrder === 'deep' ? lines.map(withSortedTokens) : lines;
  const sorted = sortedValues(inner, (line) => tokensOf(line).map(keyOf), rules);
  return memorySource(Buffer.from([...sorted, ...blankEnd].join('\n'), 'latin1'));
}
