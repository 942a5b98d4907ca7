// Moves without turning.
import { move, play } from './reference.ts';

export const solve = (input: string) =>
  play(input, {
    move(sea, shark, direction) {
      const { facing } = shark;
      move(sea, shark, direction);
      shark.facing = facing;
    },
  });
