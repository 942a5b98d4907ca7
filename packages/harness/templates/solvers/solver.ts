import { IntReader } from '@reef/grid-utils';

export function solve(input: string): string {
  const reader = new IntReader(input);
  return `${reader.next() + reader.next()}\n`;
}
