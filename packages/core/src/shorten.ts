import { statSync } from 'node:fs';
import { readRange } from './read-file.ts';
import { withCommas } from './units.ts';
import { visibleBytes, visibleMessage } from './visible.ts';

const LINE_WIDTH = 200;
export const PREVIEW_BYTES = 4096;
/** An input of up to this many lines is kept whole in results. */
export const INPUT_LINES = 400;

/** A program's messages, cut to their start and end. Tabs there are only layout, so they become spaces. */
export function shorten(bytes: Buffer, maxLines = 24): string {
  const ends = [bytes.subarray(0, PREVIEW_BYTES), Buffer.from('\n...\n'), bytes.subarray(-PREVIEW_BYTES)];
  const kept = Buffer.from(bytes.length > 2 * PREVIEW_BYTES ? Buffer.concat(ends) : bytes);
  const lines = visibleMessage(
    Buffer.from(kept.toString('latin1').replaceAll('\t', '    ').replaceAll('\r\n', '\n'), 'latin1'),
  )
    .replace(/^\n+/, '')
    .trimEnd()
    .split('\n')
    .map(cutLine);
  const half = maxLines >> 1;
  return (lines.length > maxLines ? [...lines.slice(0, half), '...', ...lines.slice(-half)] : lines).join('\n');
}

/** The start of a file, fit to show, with a note of its size when there is more. */
export function previewFile(path: string, maxLines = 24): string {
  return preview(readRange(path, 0, PREVIEW_BYTES), maxLines, statSync(path).size);
}

export function preview(bytes: Buffer, maxLines = 24, totalBytes = bytes.length): string {
  const lines = visibleBytes(bytes.subarray(0, PREVIEW_BYTES)).replace(/\n$/, '').split('\n');
  const shown = lines.slice(0, maxLines).map(cutLine);
  const cut = lines.length > maxLines || totalBytes > PREVIEW_BYTES;
  return [...shown, ...(cut ? [`... (${withCommas(totalBytes)} bytes in all)`] : [])].join('\n');
}

function cutLine(line: string): string {
  return line.length > LINE_WIDTH ? `${[...line].slice(0, LINE_WIDTH).join('')}...` : line;
}
