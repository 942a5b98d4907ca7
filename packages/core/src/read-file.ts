import { isUtf8 } from 'node:buffer';
import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { causeOf, FileError } from './errors.ts';

export const MB = 2 ** 20;

/** The size of a regular file that is within the limit. Anything else is refused before a byte is read. */
export function checkedSize(path: string, limitMb: number): number {
  const stats = reading(path, () => statSync(path));
  if (!stats.isFile()) throw new FileError(path, (name) => `Cannot read ${name}: it is not a regular file.`);
  if (stats.size > limitMb * MB) {
    throw new FileError(
      path,
      (name) => `${name} is ${Math.ceil(stats.size / MB)} MB, over the limit of ${limitMb} MB.`,
    );
  }
  return stats.size;
}

export function readBytes(path: string, limitMb: number): Buffer {
  checkedSize(path, limitMb);
  return reading(path, () => readFileSync(path));
}

/** Up to `length` bytes from `start`; fewer at the end of the file. */
export function readRange(path: string, start: number, length: number): Buffer {
  const fd = openForReading(path);
  try {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, readSync(fd, bytes, 0, length, start));
  } finally {
    closeSync(fd);
  }
}

export function openForReading(path: string): number {
  return reading(path, () => openSync(path, 'r'));
}

/** Text saved as UTF-8, UTF-16 or CP949, without its byte-order mark. */
export async function readText(path: string, limitMb: number): Promise<string> {
  return decodeText(readBytes(path, limitMb));
}

export async function decodeText(bytes: Buffer): Promise<string> {
  const encoding = wideEncoding(bytes);
  if (encoding || isUtf8(bytes)) return new TextDecoder(encoding).decode(bytes);
  // Node's own EUC-KR decoder lacks the 8,822 syllables that CP949 adds.
  const { default: iconv } = await import('iconv-lite');
  return iconv.decode(bytes, 'cp949');
}

/** Recognises UTF-16 by its byte-order mark, or by two ASCII characters with a zero byte each. */
export function wideEncoding([a, b, c, d]: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  const isText = (byte: number) => byte === 10 || byte === 13 || (byte >= 32 && byte < 127);
  if ((a === 0xff && b === 0xfe) || (isText(a) && b === 0 && isText(c) && d === 0)) return 'utf-16le';
  if ((a === 0xfe && b === 0xff) || (a === 0 && isText(b) && c === 0 && isText(d))) return 'utf-16be';
  return undefined;
}

function reading<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new FileError(path, (name) => `Cannot read ${name}: ${causeOf(error)}.`);
  }
}
