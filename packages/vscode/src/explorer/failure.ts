import { pathToFileURL } from 'node:url';
import { formatBytes, formatMs } from '@reef/core/units';
import type { RunTexts } from '@reef/harness/events';
import { type Cell, type Excerpt, firstCompileError } from '@reef/results/test-document';

/** A failed run, as the texts that an editor shows. */
export interface Failure {
  verdict: Cell['verdict'];
  /** The verdict and its reason, with what the solver wrote to standard error. */
  message: string;
  input?: string;
  /** Set if the output is what is wrong. */
  diff?: { expected: string; actual: string };
}

export function failureOf({ verdict, detail }: Pick<Cell, 'verdict' | 'detail'>, texts: RunTexts = {}): Failure {
  const { input, files } = texts;
  // A list shows only the first line.
  const error = firstCompileError({ verdict, detail });
  const message = [
    `${verdict}: ${error ? `line ${error.line}: ${error.message}` : (detail?.message ?? '')}`,
    error && detail?.message,
    detail?.transcript && `Transcript:\n${detail.transcript}`,
    detail?.stderr && `Standard error:\n${detail.stderr}`,
  ];
  return {
    verdict,
    message: message.filter(Boolean).join('\n\n'),
    input: input ?? (detail?.input === undefined ? undefined : detail.input + linkTo(files?.input)),
    diff: verdict === 'WA' || verdict === 'PE' ? diffOf(detail, texts) : undefined,
  };
}

function diffOf(detail: Cell['detail'], { expected, actual, files }: RunTexts): Failure['diff'] {
  if (expected !== undefined && actual !== undefined) return { expected, actual };
  if (detail?.expected === undefined || detail.actual === undefined) return undefined;
  return { expected: cut(detail.expected, files?.expected), actual: cut(detail.actual, files?.actual) };
}

/** The start of a long text may be far from the difference, so both sides show the lines around that. */
function cut({ line, lines }: Excerpt, path: string | undefined): string {
  return `(This is a part of the text, from line ${line}.)\n${lines.join('\n')}${linkTo(path)}`;
}

function linkTo(path: string | undefined): string {
  return path === undefined ? '\n' : `\n\nThe whole text: ${pathToFileURL(path)}\n`;
}

/** Such as "AC, 3 ms, 3.4 MB". */
export function costText({ verdict, cpuMs, wallMs, peakRssBytes }: Cell): string {
  const timeMs = cpuMs ?? wallMs;
  return [verdict, timeMs !== null && formatMs(timeMs), peakRssBytes !== null && formatBytes(peakRssBytes)]
    .filter(Boolean)
    .join(', ');
}
