import { hotLoop, oncePerInput, variant } from '@reef/harness';
import { Sea, STRIDE } from './solvers/fast.ts';
import { expel, moveSharks, type Sea as PlainSea, readSea, type Shark, updateScents } from './solvers/reference.ts';

/** The move step is timed on the sea of every tenth second. */
const EVERY = 10;

/** The reference's game: in each second, the sea before the move, and the sharks after it. */
const gameOf = oncePerInput((input) => {
  const sea = readSea(input);
  const seconds: { before?: PlainSea; moved: Shark[] }[] = [];
  while (seconds.length < 1000 && sea.sharks.length > 1) {
    const copy = () => sea.sharks.map((shark) => ({ ...shark }));
    const before =
      seconds.length % EVERY === 0 ? { ...sea, sharks: copy(), scentOwners: sea.scentOwners.clone() } : undefined;
    moveSharks(sea);
    seconds.push({ before, moved: copy() });
    sea.sharks = expel(sea.sharks);
    updateScents(sea);
  }
  return seconds;
});

const plainSeasOf = oncePerInput((input) =>
  gameOf(input).flatMap(({ before: sea }) =>
    sea ? { sea, saved: sea.sharks.map(({ cell, facing }) => ({ cell, facing })) } : [],
  ),
);

const fastSeasOf = oncePerInput((input) =>
  plainSeasOf(input).map((_, at) => {
    const sea = new Sea(input);
    for (let second = 0; second < at * EVERY; second++) {
      sea.moveSharks();
      sea.updateScents();
    }
    return { sea, cells: sea.cells.slice(), poses: sea.poses.slice() };
  }),
);

/** Where the sharks are after each move, one second after another, in the fast solver's numbering. */
const fastMovesOf = oncePerInput((input) => {
  const side = Number.parseInt(input, 10);
  return Int32Array.from(
    gameOf(input).flatMap(({ moved }) =>
      moved.map(({ cell }) => (Math.floor(cell / side) + 1) * STRIDE + (cell % side)),
    ),
  );
});

// In both loops, each variant first puts the sharks where the game had them, which is part of its time.
export default [
  hotLoop(
    'expelling and scent update, every second',
    {
      reference: variant({
        prepare: (input) => ({ sea: readSea(input), seconds: gameOf(input) }),
        run({ sea, seconds }) {
          let alive = 0;
          for (const { moved } of seconds) {
            sea.sharks = expel(moved);
            updateScents(sea);
            alive += sea.sharks.length;
          }
          return alive;
        },
        outcome: ({ sea }) => [...sea.scentOwners.cells],
      }),
      fast: variant({
        prepare: (input) => ({ sea: new Sea(input), moves: fastMovesOf(input), side: Number.parseInt(input, 10) }),
        run({ sea, moves }) {
          let alive = 0;
          for (let at = 0; at < moves.length; alive += sea.updateScents()) {
            for (let shark = 0; shark < sea.alive; shark++) sea.cells[shark] = moves[at++];
          }
          return alive;
        },
        outcome: ({ sea, side }) =>
          Array.from({ length: side * side }, (_, at) =>
            sea.ownerAt((Math.floor(at / side) + 1) * STRIDE + (at % side)),
          ),
      }),
    },
    { agreeOn: 'whose scent is in each cell at the end' },
  ),
  hotLoop(
    'move step, every tenth second',
    {
      reference: variant({
        prepare: plainSeasOf,
        run(seas) {
          let facings = 0;
          for (const { sea, saved } of seas) {
            for (let shark = 0; shark < saved.length; shark++) {
              sea.sharks[shark].cell = saved[shark].cell;
              sea.sharks[shark].facing = saved[shark].facing;
            }
            moveSharks(sea);
            facings += sea.sharks[0].facing;
          }
          return facings;
        },
        outcome: (seas) => seas.map(({ sea }) => sea.sharks.map(({ id, facing }) => id * 4 + facing)),
      }),
      fast: variant({
        prepare: fastSeasOf,
        run(seas) {
          let facings = 0;
          for (const { sea, cells, poses } of seas) {
            for (let shark = 0; shark < sea.alive; shark++) {
              sea.cells[shark] = cells[shark];
              sea.poses[shark] = poses[shark];
            }
            sea.moveSharks();
            facings += sea.poses[0] & 3;
          }
          return facings;
        },
        outcome: (seas) => seas.map(({ sea }) => [...sea.poses.subarray(0, sea.alive)]),
      }),
    },
    { agreeOn: 'the way that each shark goes' },
  ),
];
