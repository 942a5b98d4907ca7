import type { Description } from '@reef/input/description';
import type { DescribedInputs } from '../inputs/described-inputs.ts';
import type { Inputs } from '../inputs/inputs.ts';
import type { Schedule, Turn } from './schedule.ts';

const BATCH_MS = 15;
const BATCH_BYTES = 256 * 1024;
/** Larger inputs are made one at a time, where Ctrl-C can break in. */
const BATCH_SIZE = 500;

export interface ScheduledInput extends Turn {
  /** It has not been validated. A failure surfaces only when this is called. */
  make(): Promise<string>;
}

/** A schedule's inputs. The guard around input.ts costs more than a small input does, so those are made in batches. */
export function* scheduledInputs(
  inputs: Inputs,
  schedule: Pick<Schedule, 'made'>,
  nextTurn: () => Turn | undefined,
): Generator<ScheduledInput> {
  const isSmall = (turn: Turn) => turn.stream.band !== 'program' && (turn.recipe.size as number) <= BATCH_SIZE;
  let turn = nextTurn();
  while (turn !== undefined) {
    const batch: ScheduledInput[] = [];
    const end = performance.now() + BATCH_MS;
    const fill = (description: Description<unknown>) => {
      for (let bytes = 0; turn && isSmall(turn) && bytes < BATCH_BYTES && performance.now() < end; turn = nextTurn()) {
        const text = description.sample({ ...turn.recipe, size: turn.recipe.size as number });
        schedule.made(turn, text.length);
        bytes += text.length;
        batch.push({ ...turn, make: async () => text });
      }
    };
    try {
      if (isSmall(turn)) inputs.described?.use('', fill);
    } catch {
      // The recipe that failed is tried again alone, where the error can name it.
    }
    yield* batch;
    if (batch.length > 0 || turn === undefined) continue;
    const alone: Turn = turn;
    const make = async () => {
      if (alone.stream.band === 'program') return inputs.generate(alone.recipe);
      const text = (inputs.described as DescribedInputs).generate(alone.recipe);
      schedule.made(alone, text.length);
      return text;
    };
    yield { ...alone, make };
    turn = nextTurn();
  }
}
