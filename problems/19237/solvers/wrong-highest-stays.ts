// Keeps the highest number where sharks meet.
import { expel, play } from './reference.ts';

export const solve = (input: string) => play(input, { expel: (sharks) => expel([...sharks].reverse()).reverse() });
