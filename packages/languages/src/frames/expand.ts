import { readFileSync } from 'node:fs';
import { assetPath } from '@reef/core/assets';
import type { BuildJob } from '../adapter.ts';
import { type Marker, markerError, parseMarker } from './marker.ts';

type Kind = 'python' | 'java' | 'c' | 'cpp';

const QUOTED = String.raw`"(?:[^"\\\n]|\\\r?[^])*"|'(?:[^'\\\n]|\\\r?[^])*'`;
const TEXT_BLOCK = String.raw`"""(?:[^\\]|\\[^])*?"""`;
const C_COMMENT = String.raw`(?<comment>//.*|/\*[^]*?\*/)`;
const RAW_STRING = String.raw`(?:u8|[uUL])?R"(?<delimiter>[^\s()\\]{0,16})\([^]*?\)\k<delimiter>"`;
const DIRECTIVE = String.raw`(?<directive>#(?:.*\\\r?\n)*(?:(?!/[/*]).)*)`;
const C_TOKEN = String.raw`${C_COMMENT}|${DIRECTIVE}|${RAW_STRING}|\d(?:'?\w)*|\w+|${QUOTED}|\S`;
/** Enough of each language to tell a comment from the inside of a string. */
const TOKENS: Record<Kind, string> = {
  python: String.raw`(?<comment>#.*)|${TEXT_BLOCK}|'''(?:[^\\]|\\[^])*?'''|${QUOTED}|\w+|\S`,
  java: String.raw`${C_COMMENT}|${TEXT_BLOCK}|${QUOTED}|\w+|\S`,
  c: C_TOKEN,
  cpp: C_TOKEN,
};
const MARKER = /^(?:#|\/\/)[ \t]*reef frame\b(.*)/;

/** Whether a source has a frame comment, imports `frame`, or prints frames itself. It is a guess from the text alone. */
export function emitsFrames(text: string): boolean {
  return /#frame|harness\/replay|(#|\/\/)[ \t]*reef frame\b/.test(text);
}

/** For a replay's build of a source that has frame comments: its text with those as code. No line moves. */
export function withFrames({ keepFrames, source }: BuildJob, kind: Kind, text: string): string | undefined {
  if (!keepFrames) return undefined;
  const code = expandMarkers(text, kind, source.path);
  if (code === text) return undefined;
  if (kind === 'python') return code;
  const printer = readFileSync(assetPath('runtime/frames', kind === 'java' ? 'ReefFrame.java' : 'frame.h'), 'utf8');
  return kind === 'java' ? `${code}\n${printer}` : `${printer}#line 1\n${code}`;
}

export function expandMarkers(text: string, kind: Kind, path: string): string {
  let expanded = '';
  let copied = 0;
  let previous = '';
  for (const { 0: token, index, groups: { comment, directive } = {} } of text.matchAll(new RegExp(TOKENS[kind], 'g'))) {
    if (!comment && !directive) previous = token;
    const words = comment && MARKER.exec(comment)?.[1];
    if (words === undefined) continue;
    const lines = text.slice(0, index).split('\n');
    const refuse = (cause: string) => markerError(path, lines.length, cause);
    if (lines[lines.length - 1].trim() !== '') throw refuse('a "reef frame" comment needs a line of its own.');
    // As the body of an "if" or a loop with no braces, the frame would take the place of the user's statement.
    if (kind !== 'python' && !/^[;{}:]$/.test(previous))
      throw refuse(
        'a "reef frame" comment must come between two statements. Put braces around the body that it is in.',
      );
    const marker = parseMarker(words, path, lines.length);
    if (kind === 'c' && marker.ranges.length === 0)
      throw refuse(`in C, a board needs its rows and columns, as in ${marker.board}[0..<n][0..<m].`);
    expanded += text.slice(copied, index) + statementFor(marker, kind);
    copied = index + token.length;
  }
  return expanded + text.slice(copied);
}

function statementFor({ heading, board, ranges }: Marker, kind: Kind): string {
  const call = (name: string, ...args: string[]) => {
    const owner = { python: "__import__('reef_frame').", java: 'ReefFrame.', c: 'reef_', cpp: 'reef_' }[kind];
    return `${owner}${name}(${args.join(', ')});`;
  };
  const bounds = ranges.flatMap(({ first, end }) => [`(${first})`, `(${end})`]);
  const calls = [
    ...heading.map((part) =>
      'text' in part ? call('text', JSON.stringify(part.text)) : call('value', `(${part.expression})`),
    ),
    call('board', `(${board})`, ...bounds),
    call('end'),
  ];
  return calls.join(' ');
}
