import { isAscii, isUtf8 } from 'node:buffer';
import { decodeText } from '@reef/core/decode-text';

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
