import type { Inputs } from '../inputs/inputs.ts';
import { passOverBrokenParts } from './broken-parts.ts';
import type { TriedInput } from './coverage.ts';
import type { Schedule, Turn } from './schedule.ts';

const BATCH_COUNT = 32;
const BATCH_BYTES = 64 * 1024;

export interface ScheduledInput extends Turn {
  /** It has not been validated, unless Reef made it. A failure surfaces only when this is called. */
  make(): Promise<TriedInput>;
}

/**
 * A schedule's inputs. A message to the process of input.ts costs more than a small input does, so those are made in
 * batches. Only counts and lengths decide where a batch ends, so a seed gives the same order on every machine.
 */
export async function* scheduledInputs(
  inputs: Inputs,
  schedule: Schedule,
  nextTurn: () => Turn | undefined,
): AsyncGenerator<ScheduledInput> {
  const isDescribed = ({ stream }: Turn) => stream.band !== 'program' && inputs.described !== undefined;
  for (let count = 1; ; count = Math.min(2 * count, BATCH_COUNT)) {
    const batch: { turn: Turn; guessedBytes: number }[] = [];
    for (let bytes = 0; batch.length < count && bytes < BATCH_BYTES; ) {
      const turn = nextTurn();
      if (turn === undefined) break;
      const guessedBytes = isDescribed(turn) ? guessLength(turn) : 0;
      schedule.made(turn, guessedBytes);
      batch.push({ turn, guessedBytes });
      // A program is run only when its input is wanted, and nothing may be planned that far ahead of it.
      bytes += isDescribed(turn) && guessedBytes > 0 ? guessedBytes : BATCH_BYTES;
    }
    if (batch.length === 0) return;
    const recipes = batch.flatMap(({ turn }) => (isDescribed(turn) ? turn.recipe : []));
    // If one recipe fails, each is tried again alone, where the error can name it.
    const texts =
      recipes.length > 1
        ? await inputs.described?.call('generateEach', [recipes]).catch(passOverBrokenParts)
        : undefined;
    for (const [at, { turn, guessedBytes }] of batch.entries()) {
      if (inputs.isOwn(turn.recipe.generator)) {
        const made = await ownInput(inputs, schedule, turn);
        if (made) yield { ...turn, make: async () => made };
        continue;
      }
      if (!isDescribed(turn)) {
        yield { ...turn, make: async () => ({ text: await inputs.generate(turn.recipe) }) };
        continue;
      }
      const text = texts ? Promise.resolve(texts[at]) : inputs.generate(turn.recipe);
      schedule.made(turn, (await text.catch(() => '')).length - guessedBytes);
      yield { ...turn, make: async () => ({ text: await text }) };
    }
  }
}

async function ownInput({ own }: Inputs, schedule: Schedule, turn: Turn): Promise<TriedInput | undefined> {
  const [began, timeouts] = [performance.now(), own?.timeouts];
  const made = await own?.make(turn.recipe);
  schedule.made(turn, made?.text.length ?? 0);
  schedule.spent(turn, performance.now() - began);
  if (own?.timeouts !== timeouts) schedule.tooSlow(turn);
  else if (made === undefined) schedule.refused(turn);
  return made;
}

/** The mean length of the stream's earlier inputs, or 0 if it has had none. */
function guessLength({ stream }: Turn): number {
  return stream.turns > 1 ? Math.ceil(stream.bytes / (stream.turns - 1)) : 0;
}
