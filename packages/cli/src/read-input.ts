import { createReadStream } from 'node:fs';
import { addAbortSignal, type Readable } from 'node:stream';
import { isatty, ReadStream } from 'node:tty';
import { ReefError } from '@reef/core/errors';
import { statIfPresent } from '@reef/core/paths';
import { MB } from '@reef/core/read-file';
import type { ReadInput } from '@reef/harness/operation';
import { CASE_LIMIT_MB } from '@reef/problem/cases';
import { cleanBytes, readCleanBytes } from '@reef/problem/clean-text';

/** Reads clean text from a file or, for "-", from a pipe or a paste. The signal ends a wait for more. */
export function inputReader(signal: AbortSignal): ReadInput {
  return async (path, what) => {
    if (path !== '-')
      return statIfPresent(path)?.isFIFO() ? readStream(createReadStream(path), path, signal) : readCleanBytes(path);
    if (isatty(0))
      process.stderr.write(
        `Paste ${what}, then press ${process.platform === 'win32' ? 'Ctrl-Z and Enter' : 'Ctrl-D'} on an empty line:\n`,
      );
    // A terminal can be read again after its end of file, which process.stdin cannot.
    return readStream(isatty(0) ? new ReadStream(0) : process.stdin, 'Standard input', signal);
  };
}

async function readStream(stream: Readable, name: string, signal: AbortSignal): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of addAbortSignal(signal, stream)) {
    size += chunk.length;
    if (size > CASE_LIMIT_MB * MB) throw new ReefError(`${name} is over the limit of ${CASE_LIMIT_MB} MB.`);
    chunks.push(chunk);
  }
  return cleanBytes(Buffer.concat(chunks));
}
