import { isAscii, isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from '@reef/core/decode-text';
import { MB } from '@reef/core/read-file';
import { writeScratchFile } from '@reef/core/scratch';
import { type Program, SOURCE_LIMIT_MB } from '@reef/languages/program';
import type { CleanFile } from '@reef/problem/clean-text';
import type { PreparedCase } from './case-runner.ts';

export interface Texts {
  answer: Buffer;
  output: Buffer;
}

/**
 * Both as UTF-8, if one of them may be CP949 while the other is not. A few Korean words in CP949 are valid UTF-8 too,
 * so such an output is read as CP949 only as a guess.
 */
export async function inSameEncoding(texts: Texts): Promise<(Texts & { isGuess: boolean }) | undefined> {
  const [side, other] = isUtf8(texts.answer) ? (['output', 'answer'] as const) : (['answer', 'output'] as const);
  if (isAscii(texts[side]) || isAscii(texts[other]) || !isUtf8(texts[other])) return undefined;
  const text = await decodeText(texts[side], 'cp949');
  // Bytes that are no CP949 would all read as this one character.
  return text.includes('\ufffd') ? undefined : { ...texts, [side]: Buffer.from(text), isGuess: isUtf8(texts[side]) };
}

/**
 * The program to use on a case that has UTF-8 text beyond ASCII, if that is another one. The strings of a CP949 source
 * do not match such text, and an online judge gets that source as UTF-8 when it is pasted.
 */
export async function programForUtf8(
  program: Program,
  ...files: (CleanFile | undefined)[]
): Promise<Program | undefined> {
  const hasUtf8Text = ({ bytes, path, size }: CleanFile) => {
    const content = size > SOURCE_LIMIT_MB * MB ? undefined : (bytes ?? readFileSync(path));
    return content !== undefined && !isAscii(content) && isUtf8(content);
  };
  const converted = program.converted && files.some((file) => file && hasUtf8Text(file)) && (await program.converted());
  return converted ? { ...converted, namedFiles: program.namedFiles } : undefined;
}

/** A function's arguments are JSON, which Reef reads for it, so they are text. */
export async function withInputAsUtf8(prepared: PreparedCase): Promise<PreparedCase> {
  const given = prepared.input.bytes;
  if (given === undefined || isUtf8(given)) return prepared;
  const [bytes, path] = [Buffer.from(await decodeText(given)), join(prepared.runFolder, 'arguments')];
  writeScratchFile(path, bytes);
  return { ...prepared, input: { path, size: bytes.length, bytes } };
}
