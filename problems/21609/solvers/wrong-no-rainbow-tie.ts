// Breaks a tie in size by anchor, without first counting rainbow blocks.
import { play } from './reference.ts';

export const solve = (input: string) =>
  play(input, { compareGroups: (a, b) => a.cells.length - b.cells.length || a.anchor - b.anchor });
