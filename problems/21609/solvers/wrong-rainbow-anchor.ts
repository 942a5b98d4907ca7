// Lets a rainbow block be a group's anchor.
import { makeGroup, play } from './reference.ts';

export const solve = (input: string) =>
  play(input, { makeGroup: (board, cells) => ({ ...makeGroup(board, cells), anchor: Math.min(...cells) }) });
