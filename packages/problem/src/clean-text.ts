import { closeSync, openSync, readSync, rmSync, statSync, writeSync } from 'node:fs';
import { utf16FormOf } from '@reef/core/decode-text';
import { checkedSize, openForReading, readBytes, readRange } from '@reef/core/read-file';
import { INPUT_LINES, PREVIEW_BYTES, preview } from '@reef/core/shorten';
import { CASE_LIMIT_MB } from './cases.ts';

const LF = 10;
const CR = 13;
const chunk = Buffer.allocUnsafe(256 * 1024);

/** A file with LF line ends, a final newline (unless it is empty) and no byte-order mark. */
export interface CleanFile {
  path: string;
  size: number;
  /** The content, if it is small. */
  bytes?: Buffer;
}

/** The file itself if it is clean, else a clean copy at `copyPath`. Other bytes pass through, valid UTF-8 or not. */
export function cleanFile(path: string, copyPath: string): CleanFile {
  const size = checkedSize(path, CASE_LIMIT_MB);
  const fd = openForReading(path);
  try {
    if (!isClean(fd, size)) return { path: copyPath, size: writeCleanCopy(fd, size, copyPath) };
    return { path, size, bytes: size <= chunk.length ? Buffer.from(chunk.subarray(0, size)) : undefined };
  } finally {
    closeSync(fd);
  }
}

/** The same cleaning, for text that is already in memory. */
export function cleanBytes(bytes: Buffer): Buffer {
  return Buffer.concat([...cleaned([bytes])]);
}

function* chunksOf(fd: number, size: number): Generator<Buffer> {
  for (let at = 0, count = 1; at < size && count > 0; at += count) {
    count = readSync(fd, chunk, 0, chunk.length, at);
    if (count > 0) yield chunk.subarray(0, count);
  }
}

function isClean(fd: number, size: number): boolean {
  let last: number | undefined;
  for (const bytes of chunksOf(fd, size)) {
    if (bytes.includes(CR) || (last === undefined && (utf16FormOf(bytes) || hasUtf8Mark(bytes)))) return false;
    last = bytes[bytes.length - 1];
  }
  return last === undefined || last === LF;
}

function writeCleanCopy(fd: number, size: number, copyPath: string): number {
  rmSync(copyPath, { force: true });
  const copy = openSync(copyPath, 'w');
  try {
    let total = 0;
    for (const bytes of cleaned(chunksOf(fd, size))) {
      for (let at = 0; at < bytes.length; ) at += writeSync(copy, bytes, at);
      total += bytes.length;
    }
    return total;
  } finally {
    closeSync(copy);
  }
}

/** CRs before an LF are dropped, however many conversions added them. Any other CR is an old Mac's line end. */
function* cleaned(chunks: Iterable<Buffer>): Generator<Buffer> {
  let heldReturns = 0;
  let last = LF;
  for (const bytes of asUtf8(chunks)) {
    const result = Buffer.allocUnsafe(bytes.length + heldReturns);
    let length = 0;
    for (let at = 0; at < bytes.length; at++) {
      if (bytes[at] === CR) {
        heldReturns++;
        continue;
      }
      last = bytes[at];
      for (; heldReturns > 0; heldReturns--) if (last !== LF) result[length++] = LF;
      result[length++] = last;
    }
    yield result.subarray(0, length);
  }
  yield Buffer.alloc(heldReturns || Number(last !== LF), LF);
}

function* asUtf8(chunks: Iterable<Buffer>): Generator<Buffer> {
  let decoder: TextDecoder | undefined;
  let first = true;
  for (const bytes of chunks) {
    if (first && utf16FormOf(bytes)) decoder = new TextDecoder(utf16FormOf(bytes));
    if (decoder) yield Buffer.from(decoder.decode(bytes, { stream: true }));
    else yield first && hasUtf8Mark(bytes) ? bytes.subarray(3) : bytes;
    first = false;
  }
}

function hasUtf8Mark(bytes: Buffer): boolean {
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
}

export function readCleanBytes(path: string): Buffer {
  return cleanBytes(readBytes(path, CASE_LIMIT_MB));
}

/** The start of an input as the solver gets it, without cleaning the whole of a large one. */
export function previewInput(path: string): string {
  const start = readRange(path, 0, PREVIEW_BYTES + 2);
  return start.length > PREVIEW_BYTES
    ? preview(cleanBytes(start), INPUT_LINES, statSync(path).size)
    : preview(cleanBytes(start), INPUT_LINES);
}
