import { isUtf8 } from 'node:buffer';

/** Each starts with its byte-order mark, or with two ASCII characters that have a zero byte each. */
const UTF16_STARTS = [
  ['utf-16le', /^(\xff\xfe|([\n\r -~]\0){2})/],
  ['utf-16be', /^(\xfe\xff|(\0[\n\r -~]){2})/],
] as const;

export function utf16FormOf(bytes: Buffer): 'utf-16le' | 'utf-16be' | undefined {
  return UTF16_STARTS.find(([, start]) => start.test(bytes.toString('latin1', 0, 4)))?.[0];
}

/** Libraries that guess by statistics take short Korean files for Chinese or Latin ones. */
export function encodingOf(bytes: Buffer) {
  return utf16FormOf(bytes) ?? (isUtf8(bytes) ? 'utf-8' : 'cp949');
}

/** The text, without its byte-order mark. */
export async function decodeText(bytes: Buffer, encoding = encodingOf(bytes)): Promise<string> {
  const { default: iconv } = await import('iconv-lite');
  return iconv.decode(bytes, encoding);
}
