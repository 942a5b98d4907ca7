import { FileError } from '@reef/core/errors';

/** From `first` up to but not including `end`. Both are expressions of the source's language. */
export interface Range {
  first: string;
  end: string;
}

/** What a comment such as `reef frame: "round {r}", board[1..n][1..m], score` asks for. */
export interface Marker {
  /** The frame's text before its board. */
  heading: ({ text: string } | { expression: string })[];
  board: string;
  /** The rows and the columns to show, or none for the whole board. */
  ranges: Range[];
}

const EXAMPLE = 'reef frame: "round {r}", board, score';
const TOKEN = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\.\.<?|./g;
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };

export function markerError(path: string, line: number, cause: string): FileError {
  return new FileError(path, (name) => `${name}:${line}: ${cause}`);
}

/** `words` is what follows "reef frame" in the comment. */
export function parseMarker(words: string, path: string, line: number): Marker {
  const refuse = (cause: string) => markerError(path, line, `${cause}. An example is: ${EXAMPLE}`);
  const [, quoted, rest] = /^\s*:\s*("[^"]*"|'[^']*')\s*,(.*)$/.exec(words) ?? [];
  if (quoted === undefined) throw refuse('"reef frame" needs a colon, a label in quotes, a comma and a board');
  const tokens = outerTokens(rest.trim().replace(/;$/, ''));
  if (tokens === undefined) throw refuse('the brackets or quotes of this frame are not balanced');
  const [board, ...values] = splitAtCommas(tokens);
  const label = quoted
    .slice(1, -1)
    .split(/\{([^{}]*)\}/)
    .map((part, at) => (at % 2 === 0 ? { text: part } : { expression: part.trim() }));
  const named = values.flatMap((value) => {
    const written = value.join('').trim();
    const [, name = written, expression = written] = /^([\p{L}\p{N}_]+)\s*=(?!=)(.*)$/u.exec(written) ?? [];
    return [{ text: `\n#value ${name.replaceAll('=', '＝')} = ` }, { expression: expression.trim() }];
  });
  const heading = [{ text: '\n#frame ' }, ...label, ...named, { text: '\n' }];
  const ranges = board.flatMap((token) => rangeOf(token) ?? []);
  const ranged = board.findIndex((token) => rangeOf(token));
  if (ranged >= 0 && (ranges.length !== 2 || board.slice(ranged).filter((token) => token.trim()).length !== 2))
    throw refuse('a board takes one range of rows and one of columns, as in board[1..n][1..m] or board[0..<n][0..<m]');
  const name = (ranged < 0 ? board : board.slice(0, ranged)).join('').trim();
  if (name === '' || heading.some((part) => 'expression' in part && part.expression === ''))
    throw refuse('this frame has an empty board or value');
  return { heading, board: name, ranges };
}

/** A pair of brackets with all that it holds is one token. Nothing if they are not balanced. */
function outerTokens(text: string): string[] | undefined {
  const tokens: string[] = [];
  const awaited: string[] = [];
  for (const [token] of text.matchAll(TOKEN)) {
    if (awaited.length === 0) tokens.push(token);
    else tokens[tokens.length - 1] += token;
    if (Object.hasOwn(CLOSERS, token)) awaited.push(CLOSERS[token]);
    else if (/^[)\]}"']$/.test(token) && awaited.pop() !== token) return undefined;
  }
  return awaited.length === 0 ? tokens : undefined;
}

function splitAtCommas(tokens: string[]): string[][] {
  const items: string[][] = [[]];
  for (const token of tokens) {
    if (token === ',') items.push([]);
    else items[items.length - 1].push(token);
  }
  return items;
}

function rangeOf(token: string): Range | undefined {
  const [, first, excludes, last] = /^\[([^"']+?)\.\.(<?)([^.<"'][^"']*)\]$/.exec(token) ?? [];
  return first === undefined ? undefined : { first, end: excludes ? last : `(${last}) + 1` };
}
