import { createReadStream } from 'node:fs';
import { isatty, ReadStream } from 'node:tty';
import { ReefError } from '@reef/core/errors';
import { statIfPresent } from '@reef/core/paths';
import { MB } from '@reef/core/read-file';
import { CASE_LIMIT_MB } from '@reef/problem/cases';
import { cleanBytes, readCleanBytes } from '@reef/problem/clean-text';

/** Clean text from a file or, for "-", from a pipe or a paste. `what` names it in the prompt. */
export async function readInput(path: string, what: string): Promise<Buffer> {
  if (path !== '-')
    return statIfPresent(path)?.isFIFO() ? readStream(createReadStream(path), path) : readCleanBytes(path);
  if (isatty(0))
    process.stderr.write(
      `Paste ${what}, then press ${process.platform === 'win32' ? 'Ctrl-Z and Enter' : 'Ctrl-D'} on an empty line:\n`,
    );
  // A terminal can be read again after its end of file, which process.stdin cannot.
  return readStream(isatty(0) ? new ReadStream(0) : process.stdin, 'Standard input');
}

async function readStream(stream: AsyncIterable<Buffer>, name: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > CASE_LIMIT_MB * MB) throw new ReefError(`${name} is over the limit of ${CASE_LIMIT_MB} MB.`);
    chunks.push(chunk);
  }
  return cleanBytes(Buffer.concat(chunks));
}
