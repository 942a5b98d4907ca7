import { isUtf8 } from 'node:buffer';

const NAMED: Record<string, string> = { '\t': '\\t', '\r': '\\r', '\n': '\\n', '\u001b': '\\e' };
const INVISIBLE = /(?!\n)[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\u{fffe}\u{ffff}]/gu;
/** In a name these are only spaces. In an output they make a token wrong, and must show. */
const ODD_SPACE = /(?! )\p{Zs}/gu;

const spelt = (char: string) => NAMED[char] ?? `\\u{${char.codePointAt(0)?.toString(16)}}`;

/** Spells out control and invisible characters, so that text cannot drive a terminal or break XML. Keeps newlines. */
export function visible(text: string): string {
  return text.replace(INVISIBLE, spelt);
}

/** The same, for a name that must stay on one line. */
export function visibleLine(text: string): string {
  return visible(text).replaceAll('\n', NAMED['\n']);
}

/** The same, for bytes. Those that are not UTF-8 become `\xNN`. */
export function visibleMessage(bytes: Buffer): string {
  if (isUtf8(bytes)) return visible(bytes.toString());
  let text = '';
  for (let at = 0; at < bytes.length; ) {
    const length = [1, 2, 3, 4].find((count) => isUtf8(bytes.subarray(at, at + count)));
    text += length ? bytes.toString('utf8', at, at + length) : `\\x${bytes[at].toString(16)}`;
    at += length ?? 1;
  }
  return visible(text);
}

/** The same, for an input or an output. */
export function visibleBytes(bytes: Buffer): string {
  return visibleMessage(bytes).replace(ODD_SPACE, spelt);
}
