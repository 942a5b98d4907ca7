import { styleText } from 'node:util';
import type { Verdict } from '@reef/results/verdict';

export type Style = 'bold' | 'dim' | 'underline' | 'red' | 'green' | 'yellow' | 'magenta' | 'cyan';
export type Paint = (style: Style, text: string) => string;

export const plain: Paint = (_style, text) => text;

export function paintFor(stream: NodeJS.WriteStream, { NO_COLOR, FORCE_COLOR, TERM } = process.env): Paint {
  const wanted = FORCE_COLOR ? FORCE_COLOR !== '0' : stream.isTTY && TERM !== 'dumb';
  return wanted && !NO_COLOR ? (style, text) => styleText(style, text, { validateStream: false }) : plain;
}

export function verdictStyle(verdict: Verdict): Style {
  if (verdict === 'AC') return 'green';
  return verdict === 'FAIL' ? 'magenta' : verdict === 'UNCHECKED' ? 'yellow' : 'red';
}
