import { ReefError } from '@reef/core/errors';
import { MB } from '@reef/core/read-file';
import { counted } from '@reef/core/units';
import { visibleBytes } from '@reef/core/visible';
import type { ComparisonRules } from '@reef/problem/comparison';
import type { Excerpt } from '@reef/results/test-document';
import { type ByteSource, lowerCase, sameBytes } from './byte-source.ts';
import { excerptAround } from './excerpt.ts';
import { sortedText } from './sorted-text.ts';
import { HEAD_BYTES, Tokenizer } from './tokenizer.ts';
import { withinTolerance } from './tolerance.ts';

const SHOWN_BYTES = 40;
/** Sorting needs a whole text in memory, as one string. */
const SORTED_LIMIT_MB = 64;

export interface Mismatch {
  verdict: 'WA' | 'PE';
  message: string;
  expected: Excerpt;
  actual: Excerpt;
  /** The two tokens, if both are short and no tolerance applies. */
  tokens?: { expected: string; actual: string };
}

export function compare(expected: ByteSource, actual: ByteSource, rules: ComparisonRules): Mismatch | undefined {
  const inOrder = compareInOrder(expected, actual, rules);
  if (inOrder?.verdict !== 'WA' || rules.ignoreOrder === undefined) return inOrder;
  if (expected.size > SORTED_LIMIT_MB * MB)
    throw new ReefError(`An answer over ${SORTED_LIMIT_MB} MB cannot be compared in any order. Use a checker.`);
  if (actual.size > 2 * SORTED_LIMIT_MB * MB) return inOrder;
  const sorted = compareInOrder(sortedText(expected, rules), sortedText(actual, rules), rules);
  return sorted && { ...sorted, message: `after sorting, ${sorted.message}` };
}

/** The first wrong token, else the first wrong piece of layout, else nothing. One pass, in constant memory. */
function compareInOrder(expected: ByteSource, actual: ByteSource, rules: ComparisonRules): Mismatch | undefined {
  if (expected.size === actual.size && sameBytes(expected, 0, actual, 0, expected.size)) return undefined;
  const wanted = new Tokenizer(expected);
  const found = new Tokenizer(actual);
  let layout: Mismatch | undefined;
  do {
    wanted.next();
    found.next();
    if (!sameToken(wanted, found, rules)) return wrongToken(wanted, found, rules);
    if (layout === undefined && !sameGap(wanted, found, rules)) layout = wrongGap(wanted, found, rules);
  } while (wanted.length > 0);
  return layout;
}

function sameToken(a: Tokenizer, b: Tokenizer, { ignoreCase, absolute, relative }: ComparisonRules): boolean {
  if (a.length > HEAD_BYTES || b.length > HEAD_BYTES) {
    return a.length === b.length && sameBytes(a.source, a.start, b.source, b.start, a.length, ignoreCase);
  }
  let same = a.length === b.length;
  for (let at = 0; same && at < a.length; at++) {
    same = a.head[at] === b.head[at] || (ignoreCase === true && lowerCase(a.head[at]) === lowerCase(b.head[at]));
  }
  if (same || (absolute === undefined && relative === undefined)) return same;
  return withinTolerance(
    a.head.toString('latin1', 0, a.length),
    b.head.toString('latin1', 0, b.length),
    absolute,
    relative,
  );
}

function sameGap(a: Tokenizer, b: Tokenizer, { mode }: ComparisonRules): boolean {
  if (mode === 'tokens' || (mode !== 'exact' && a.length === 0)) return true;
  if (mode === 'flat') return flatGap(a) === flatGap(b);
  const aFrom = mode === 'exact' ? a.gapStart : a.indentStart;
  const bFrom = mode === 'exact' ? b.gapStart : b.indentStart;
  const length = a.start - aFrom;
  if (a.gapNewlines !== b.gapNewlines || length !== b.start - bFrom) return false;
  const plain = a.gapOnlySpaces && b.gapOnlySpaces && (mode === 'lines' || a.gapNewlines === 0 || length === 1);
  return plain || sameBytes(a.source, aFrom, b.source, bFrom, length);
}

/** The gap with lines' trailing space dropped, and a space for each line break. */
function flatGap({ source, gapNewlines, gapOnlySpaces, indentStart, start }: Tokenizer): string | number {
  const indent = gapOnlySpaces ? '' : source.read(indentStart, Math.min(HEAD_BYTES, start - indentStart)).toString();
  return /[^ ]/.test(indent) ? `${gapNewlines} ${indent}` : gapNewlines + start - indentStart;
}

function wrongToken(wanted: Tokenizer, found: Tokenizer, { absolute, relative }: ComparisonRules): Mismatch {
  const both = wanted.length > 0 && found.length > 0;
  const shared = both ? sharedPrefix(wanted, found) : 0;
  const skipped = shared > SHOWN_BYTES - 10 ? shared - 10 : 0;
  const show = ({ source, start, length }: Tokenizer) => {
    if (length === 0) return 'the end of the output';
    const text = visibleBytes(source.read(start + skipped, Math.min(SHOWN_BYTES, length - skipped)));
    return `"${skipped > 0 ? '...' : ''}${text}${length - skipped > SHOWN_BYTES ? '...' : ''}"`;
  };
  const { line, column } = found.length > 0 ? found : wanted;
  const tolerance = both && (absolute ?? relative) !== undefined ? ` (tolerance ${absolute ?? relative})` : '';
  const around = (side: Tokenizer) => excerptAround(side.source, side.start + shared, side.line);
  const endsTooSoon = found.length === 0 && found.gapStart > 0 && wanted.gapNewlines === 0;
  const areShort = both && Math.max(wanted.length, found.length) <= SHOWN_BYTES;
  const textOf = ({ head, length }: Tokenizer) => head.toString('latin1', 0, length);
  return {
    verdict: 'WA',
    tokens: areShort && tolerance === '' ? { expected: textOf(wanted), actual: textOf(found) } : undefined,
    message: `line ${line}, token ${column}: expected ${show(wanted)}, found ${show(found)}${tolerance}`,
    expected: around(wanted),
    // A last line that is too short is shown itself, and not the empty line after it.
    actual: endsTooSoon
      ? { ...excerptAround(found.source, found.gapStart, found.line - found.gapNewlines), isMissing: true }
      : around(found),
  };
}

function sharedPrefix(a: Tokenizer, b: Tokenizer): number {
  const limit = Math.min(a.length, b.length);
  let shared = 0;
  for (let step = HEAD_BYTES; step >= 1; step >>= 1) {
    while (shared + step <= limit && sameBytes(a.source, a.start + shared, b.source, b.start + shared, step))
      shared += step;
  }
  return shared;
}

function wrongGap(wanted: Tokenizer, found: Tokenizer, { mode }: ComparisonRules): Mismatch {
  const byLines = mode === 'lines' && wanted.gapNewlines !== found.gapNewlines;
  const indentOnly = mode === 'lines' && !byLines;
  const show = (side: Tokenizer) => {
    if (byLines && side.gapNewlines > 0) return counted(side.gapNewlines, 'line break');
    const from = indentOnly ? side.indentStart : side.gapStart;
    const gap = side.source.read(from, Math.min(SHOWN_BYTES, side.start - from));
    return gap.length === 0 ? 'no space' : JSON.stringify(gap.toString());
  };
  const lineOf = (side: Tokenizer) => (indentOnly ? side.line : side.line - side.gapNewlines);
  const around = (side: Tokenizer) => excerptAround(side.source, indentOnly ? side.start : side.gapStart, lineOf(side));
  return {
    verdict: 'PE',
    message: `line ${lineOf(found)}: the tokens are right, but the layout is not: expected ${show(wanted)}, found ${show(found)}`,
    expected: around(wanted),
    actual: around(found),
  };
}
