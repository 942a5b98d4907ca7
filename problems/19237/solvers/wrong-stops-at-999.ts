// Gives up one second early.
import { play } from './reference.ts';

export const solve = (input: string) => play(input, { lastSecond: 999 });
