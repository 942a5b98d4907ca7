// Other numbers, larger arrays, and the spelling of what is printed.
import type { SyntaxNode } from '@lezer/common';
import { type Proposal, proposal } from './edit.ts';
import { around, type ParsedSource, type Stretch } from './syntax.ts';

/** What the failure shows. */
export interface Clues {
  /** The first tokens that differ, if the outputs do. */
  expected?: string;
  actual?: string;
  /** The words of the answers that are known. */
  words: string[];
}

const NUMBER = /^(Number|IntegerLiteral|FloatingPointLiteral)$/;
const TEXT = /^(String|StringLiteral|FormatString|TemplateString)$/;
const USUAL_MODULI = [1_000_000_007n, 998_244_353n, 1_000_000_009n];
const MOST_NUMBERS = 12;

export function* literalRepairs(source: ParsedSource, nodes: SyntaxNode[], clues: Clues): Generator<Proposal> {
  const macros = nodes.filter(({ name }) => name === 'PreprocArg').flatMap((node) => numbersIn(source, node));
  const numbers = [...nodes.filter(({ name }) => NUMBER.test(name)), ...macros];
  const written = [...new Set(numbers.map((number) => source.textOf(number)))].filter((text) => /^\d+$/.test(text));
  for (const number of numbers) yield* otherNumbers(source, number, written.slice(0, MOST_NUMBERS), clues);
  for (const node of nodes) {
    const isDocstring = node.parent?.name === 'ExpressionStatement' || node.parent?.name === 'PreprocDirective';
    const isCharacter = /^'(\\?.)'$/.test(source.textOf(node)) && /^(Char|String)/.test(node.name);
    if (isCharacter) yield* otherCharacters(source, node, nodes);
    if (TEXT.test(node.name) && !isDocstring) yield* otherTexts(source, node, clues);
  }
}

function numbersIn(source: ParsedSource, { from, to }: Stretch): Stretch[] {
  const found = [...source.text.slice(from, to).matchAll(/(?<![\w.])\d+(e\d+)?(?![\w.])/g)];
  return found.map(({ index, 0: text }) => ({ from: from + index, to: from + index + text.length }));
}

function* otherNumbers(
  source: ParsedSource,
  place: Stretch,
  written: string[],
  { expected }: Clues,
): Generator<Proposal> {
  const text = source.textOf(place);
  const power = /^(\d+(?:\.\d*)?e)(-?\d+)$/i.exec(text);
  if (power) {
    const exponent = Number(power[2]);
    for (const other of exponent < 0 ? [exponent - 3, exponent + 3] : [exponent + 1, 18, exponent - 1])
      yield { ...proposal(place, power[1] + other, 2.5), makesRoom: other > exponent };
    return;
  }
  const [, digits, suffix] = /^([1-9][\d_']*|0)([lLuUn]*)$/.exec(text) ?? [];
  if (digits === undefined) return;
  const value = BigInt(digits.replace(/\D/g, ''));
  const as = (other: bigint | string, cost: number) => proposal(place, `${other}${suffix}`, cost);
  const node = source.tree.resolveInner(place.from, 1);
  const isSize = node.name === 'PreprocArg' || around(node, /^(ArrayDeclarator|Dimension)$/) !== undefined;
  if (isSize || value >= 10n) {
    // A size that is only just large enough would pass the known inputs, and fail on others.
    for (const [at, larger] of [10n * value, value + 10n, 100n * value, 1000n * value].entries())
      if (larger < 2n ** 31n || !isSize) yield { ...as(larger, (isSize ? 1.3 : 2.6) + at / 2), makesRoom: true };
    if (!isSize) yield* [as(value / 10n, 3), as(2n * value, 3.6), as(value / 2n, 4)];
  }
  if (isSize && node.name !== 'PreprocArg') return;
  for (const near of [value + 1n, value - 1n]) yield as(near, 1.5);
  for (const near of [value + 2n, value - 2n, 0n, 1n, 2n]) if (near >= 0n) yield as(near, 3.4);
  if (value > 0n) yield as(`-${value}`, 3.6);
  if (value > 10n ** 6n) for (const modulus of USUAL_MODULI) yield as(modulus, 2.5);
  for (const other of written) yield as(other, 3.9);
  if (expected !== undefined && /^-?\d{1,18}$/.test(expected)) yield as(expected, 4.3);
  // A best value so far must start beyond every real one.
  if (/=\s*-?$/.test(source.text.slice(place.from - 4, place.from)) && (value <= 1n || value >= 99n)) {
    const isNegated = source.text[place.from - 1] === '-';
    const huge = source.kind === 'python' ? '10**18' : source.kind === 'script' ? 'Infinity' : '2000000000';
    for (const sign of isNegated ? [''] : ['-', '']) yield proposal(place, sign + huge, 3);
  }
  if (source.kind !== 'python' && source.kind !== 'script' && suffix === '' && value > 0n)
    yield { ...proposal(place, `${value}${source.isC ? 'LL' : 'L'}`, 3.8), makesRoom: true };
  if (/\/\s*$/.test(source.text.slice(place.from - 3, place.from)) && suffix === '')
    yield proposal(place, `${value}.0`, 3);
}

function* otherCharacters(source: ParsedSource, node: SyntaxNode, nodes: SyntaxNode[]): Generator<Proposal> {
  const [, char] = source.textOf(node);
  const others = nodes
    .map((other) => (other.name === node.name ? source.textOf(other) : ''))
    .filter((text) => /^'\\?.'$/.test(text));
  const neighbours = [-1, 1].map((step) => String.fromCharCode(char.charCodeAt(0) + step));
  for (const other of [...neighbours, char.toLowerCase(), char.toUpperCase()])
    if (/\w/.test(other) && char !== '\\') yield proposal(node, `'${other}'`, 2.8);
  for (const other of [...new Set(others)].slice(0, MOST_NUMBERS)) yield proposal(node, other, 3.2);
}

function* otherTexts(source: ParsedSource, node: SyntaxNode, { expected, actual, words }: Clues): Generator<Proposal> {
  const text = source.textOf(node);
  const inside = (index: number, length: number) => ({ from: node.from + index, to: node.from + index + length });
  // Only plain words are put into a text, where they cannot end it or start an escape.
  const isPlain = (word: string | undefined): word is string =>
    word !== undefined && /^[\p{L}\p{N} !#(),.:;?+-]{1,40}$/u.test(word);
  const start = text.search(/['"`]/) + 1;
  for (const { index, 0: word } of text.matchAll(/\\.|%[-\d.]*(?:ll|I64|l)?[a-z]|\$?\{[^}]*\}|[^\s\\%{'"`]+/g)) {
    const place = inside(index, word.length);
    if (index < start) continue;
    if (word.startsWith('%')) yield* otherFormats(place, word);
    if (word === '\\n') yield* [proposal(place, ' ', 3.5), proposal(place, '', 3.5)];
    if (/^[\\%{$]/.test(word)) continue;
    if (isPlain(expected) && actual?.includes(word))
      yield proposal(place, word === actual ? expected : withoutCommonEnds(expected, actual, word), 1);
    for (const other of words.filter(isPlain))
      yield proposal(place, other, other.toLowerCase() === word.toLowerCase() ? 1 : 2.6);
    yield proposal(place, '', 3.6);
  }
  const end = inside(text.length - 1, 0);
  if (text.length > 2 && !/scanf\s*\(\s*$/.test(source.text.slice(node.from - 9, node.from)))
    for (const separator of [' ', '\\n']) yield proposal(end, separator, 3.2);
}

/** What `word` must become for the token `actual`, of which it is a part, to be `expected`. */
function withoutCommonEnds(expected: string, actual: string, word: string): string {
  const at = actual.indexOf(word);
  return expected.slice(at, expected.length - (actual.length - at - word.length));
}

function* otherFormats(place: Stretch, format: string): Generator<Proposal> {
  if (/^%(I64|l)?d$/.test(format)) yield { ...proposal(place, '%lld', 2.5), makesRoom: true };
  if (/^%(I64|ll|l)d$/.test(format)) yield proposal(place, '%d', 3);
  if (/f$/.test(format)) for (const other of ['%.10f', '%.2f', '%.0f', '%lf']) yield proposal(place, other, 3);
  if (format === '%c') yield proposal(place, ' %c', 2.5);
}
