// Turns the board clockwise.
import { rotated } from '@reef/grid-utils';
import { play } from './reference.ts';

export const solve = (input: string) => play(input, { rotate: (board) => rotated(board, 1) });
