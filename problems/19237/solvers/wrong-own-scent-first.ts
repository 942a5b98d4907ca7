// Takes its own scent before it has tried every unscented cell.
import { firstScented, play } from './reference.ts';

export const solve = (input: string) =>
  play(input, { choose: (sea, shark) => firstScented(sea, shark, [0, shark.id]) ?? shark.facing });
