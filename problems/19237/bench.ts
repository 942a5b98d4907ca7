import { hotLoop, variant } from '@reef/harness';
import { Sea } from './solvers/fast.ts';
import { moveSharks, readSea, updateScents } from './solvers/reference.ts';

/** One update takes nanoseconds, far less than reading the input for it, so a call does this many. */
const UPDATES = 100;

export default [
  hotLoop(`scent update, ${UPDATES} times`, {
    reference: variant({
      prepare: readSea,
      run(sea) {
        for (let second = 0; second < UPDATES; second++) updateScents(sea);
        return sea.scentTicks.cells[sea.sharks[0].cell];
      },
    }),
    fast: variant({
      prepare: (input) => new Sea(input),
      run(sea) {
        for (let second = 0; second < UPDATES; second++) sea.updateScents();
        return sea.alive;
      },
    }),
  }),
  hotLoop('move step', {
    reference: variant({
      prepare: readSea,
      run(sea) {
        moveSharks(sea);
        return sea.sharks[0].cell;
      },
    }),
    fast: variant({ prepare: (input) => new Sea(input), run: (sea) => Number(sea.moveSharks()) }),
  }),
];
