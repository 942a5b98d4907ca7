import { closeSync, fstatSync, readSync } from 'node:fs';
import { openForReading } from '@reef/core/read-file';

export const CHUNK_BYTES = 64 * 1024;

/** Bytes that can be read from any position, in memory or in a file. */
export interface ByteSource {
  size: number;
  /** Fewer bytes at the end. The result is valid until the next read with the same `spare`. */
  read(start: number, length: number, spare?: Buffer): Buffer;
}

export function memorySource(bytes: Buffer): ByteSource {
  return { size: bytes.length, read: (start, length) => bytes.subarray(start, start + length) };
}

export function withFileSource<T>(path: string, use: (source: ByteSource) => T): T {
  const fd = openForReading(path);
  try {
    const { size } = fstatSync(fd);
    return use({
      size,
      read(start, length, spare) {
        const count = Math.max(0, Math.min(length, size - start));
        const bytes = spare ?? Buffer.allocUnsafe(count);
        return bytes.subarray(0, readSync(fd, bytes, 0, count, start));
      },
    });
  } finally {
    closeSync(fd);
  }
}

const spares = [Buffer.allocUnsafe(CHUNK_BYTES), Buffer.allocUnsafe(CHUNK_BYTES)];

/** Whether two stretches of the same length are the same. */
export function sameBytes(
  a: ByteSource,
  aStart: number,
  b: ByteSource,
  bStart: number,
  length: number,
  fold = false,
): boolean {
  for (let done = 0; done < length; done += CHUNK_BYTES) {
    const count = Math.min(CHUNK_BYTES, length - done);
    const [left, right] = [a.read(aStart + done, count, spares[0]), b.read(bStart + done, count, spares[1])];
    if (fold ? !left.every((byte, at) => lowerCase(byte) === lowerCase(right[at])) : !left.equals(right)) return false;
  }
  return true;
}

export function lowerCase(byte: number): number {
  return byte >= 65 && byte <= 90 ? byte + 32 : byte;
}
