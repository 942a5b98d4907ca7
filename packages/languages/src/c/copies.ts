import { decodeText, encodingOf } from '@reef/core/decode-text';
import { readBytes } from '@reef/core/read-file';
import type { BuildJob } from '../adapter.ts';
import { withFrames } from '../frames/expand.ts';
import { SOURCE_LIMIT_MB } from '../program.ts';
import { withCaller } from './function.ts';

/** One form of a source to give the compiler. */
export interface SourceCopy {
  content: Buffer | string;
  text: string;
  /** Whether its headers must be converted to UTF-8. */
  convertsHeaders: boolean;
  /** Set if it is not UTF-8. */
  isConvertible?: boolean;
  /** Set if the errors of the form before it say more. */
  isLastResort?: boolean;
}

/** The forms to try, in order, until one compiles. */
export async function copiesOf(job: BuildJob, headers: Buffer[]): Promise<SourceCopy[]> {
  const { source, function: called, converts, language } = job;
  const bytes = readBytes(source.path, SOURCE_LIMIT_MB);
  const text = await decodeText(bytes);
  const isUtf8 = (file: Buffer) => encodingOf(file) === 'utf-8';
  // A function's arguments are UTF-8, so its source must be too.
  const asUtf8 = (content: string) => ({ content, text: content, convertsHeaders: !headers.every(isUtf8) });
  const framed = withFrames(job, language.kind === 'c' ? 'c' : 'cpp', text);
  if (called === undefined) {
    if (framed) return [{ ...asUtf8(text), content: framed }];
    if (converts || [bytes, ...headers].every(isUtf8)) return [{ ...asUtf8(text), content: converts ? text : bytes }];
    return [{ content: bytes, text, convertsHeaders: false, isConvertible: true }, asUtf8(text)];
  }
  // A source with includes of its own may use names, such as count, that clash with LeetCode's implicit ones.
  const [implicit, plain] = [true, false].map((mayImport) =>
    withCaller(framed ?? text, called, source.path, mayImport),
  );
  return implicit === plain ? [asUtf8(plain)] : [asUtf8(implicit), { ...asUtf8(plain), isLastResort: true }];
}
