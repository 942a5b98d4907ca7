import { utf16FormOf } from '@reef/core/decode-text';
import { readBytes } from '@reef/core/read-file';
import { SOURCE_LIMIT_MB } from './program.ts';
import { readSource } from './source-file.ts';

const UTF8_MARK = Buffer.from('\ufeff');

/** A source's own bytes, without a byte-order mark. No toolchain takes UTF-16, so that becomes UTF-8. */
export async function bytesToBundle(path: string): Promise<Buffer> {
  const bytes = readBytes(path, SOURCE_LIMIT_MB);
  if (utf16FormOf(bytes)) return Buffer.from(await readSource(path));
  return bytes.subarray(0, UTF8_MARK.length).equals(UTF8_MARK) ? bytes.subarray(UTF8_MARK.length) : bytes;
}
