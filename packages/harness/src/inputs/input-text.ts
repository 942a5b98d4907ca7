// A search works on inputs as strings, and programs must get the very bytes. So in an input that is not UTF-8, each
// byte above 127 stands as a lone surrogate, from U+DC80 on, which no real text holds.
import { isUtf8 } from 'node:buffer';

const OFFSET = 0xdc00;
const RAW_BYTE = /[\udc80-\udcff]/u;

export function inputText(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return bytes.toString('latin1').replace(/[\x80-\xff]/g, (byte) => String.fromCharCode(OFFSET + byte.charCodeAt(0)));
}

export function inputBytes(text: string): Buffer {
  // latin1 keeps the low byte of each character.
  return Buffer.from(text, RAW_BYTE.test(text) ? 'latin1' : 'utf8');
}
