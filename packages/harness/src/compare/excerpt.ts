import { visibleBytes } from '@reef/core/visible';
import type { Excerpt } from '@reef/results/test-document';
import type { ByteSource } from './byte-source.ts';

const WINDOW_BYTES = 4096;
const CONTEXT_LINES = 2;
const LINE_BYTES = 100;

/** The lines around byte `at`, which is on line `line`. Long lines are cut to the part near that byte. */
export function excerptAround(source: ByteSource, at: number, line: number): Excerpt {
  const from = Math.max(0, at - WINDOW_BYTES);
  // Latin-1 keeps one character a byte, so that splitting cannot damage anything.
  const above = source
    .read(from, at - from)
    .toString('latin1')
    .split('\n');
  const below = source.read(at, WINDOW_BYTES).toString('latin1').split('\n');
  const lead = above.pop() as string;
  const marked = lead + below.shift();
  if (from > 0) above.shift();
  const ended = at + WINDOW_BYTES >= source.size;
  if (below.at(-1) === '' || !ended) below.pop();
  const before = above.slice(-CONTEXT_LINES);
  const offset = lead.length > LINE_BYTES / 2 && marked.length > LINE_BYTES ? lead.length - LINE_BYTES / 2 : 0;
  const current = marked === '' && at >= source.size ? '(end of output)' : show(marked, offset);
  return {
    line: line - before.length,
    mark: line,
    column: marked === '' ? undefined : columnOf(marked, offset, lead.length, current),
    lines: [
      ...before.map((text) => show(text, 0)),
      current,
      ...below.slice(0, CONTEXT_LINES).map((text) => show(text, 0)),
    ],
  };
}

/** The first lines, with none marked. */
export function excerptOfStart(source: ByteSource): Excerpt {
  return { ...excerptAround(source, 0, 1), mark: 0, column: undefined };
}

/** The place of a line's byte `at` in the text that is shown for that line. */
function columnOf(line: string, offset: number, at: number, shown: string): number {
  let start = at;
  // These bytes continue a character of UTF-8.
  while (start > offset && /[\x80-\xbf]/.test(line[start] ?? '')) start--;
  const lead = visibleBytes(Buffer.from(line.slice(offset, start), 'latin1'));
  return Math.min(shown.length, (offset > 0 ? '...'.length : 0) + lead.length);
}

function show(line: string, offset: number): string {
  const text = visibleBytes(Buffer.from(line.slice(offset, offset + LINE_BYTES), 'latin1'));
  if (offset + LINE_BYTES < line.length) return `${offset > 0 ? '...' : ''}${text}...`;
  return `${offset > 0 ? '...' : ''}${text.replace(/ +$/, (spaces) => '·'.repeat(spaces.length))}`;
}
