import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { decodeText } from './decode-text.ts';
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

function reading<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new FileError(path, (name) => `Cannot read ${name}: ${causeOf(error)}.`);
  }
}
