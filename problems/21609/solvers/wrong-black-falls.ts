// Lets black blocks fall.
import { applyGravity } from '@reef/grid-utils';
import { EMPTY, play } from './reference.ts';

export const solve = (input: string) => play(input, { fall: (board) => applyGravity(board, { empty: EMPTY }) });
