// Learns a problem's input format from all that tells of it: its stored inputs, its generators' and its validators.

import { BUILD } from '@reef/core/assets';
import { ReefError } from '@reef/core/errors';
import { hashOf } from '@reef/core/hash';
import { statIfPresent } from '@reef/core/paths';
import { MB } from '@reef/core/read-file';
import { fitToValidator } from '@reef/input/inference/fit-to-validator';
import { type Format, formatFromJson, formatToJson } from '@reef/input/inference/format';
import { withGuessedBounds } from '@reef/input/inference/guessed-bounds';
import { inferFormat } from '@reef/input/inference/infer-format';
import { isStarterSpec } from '@reef/problem/cases';
import { readCleanBytes } from '@reef/problem/clean-text';
import type { Problem } from '@reef/problem/problem';
import { isInferredCase } from '@reef/problem/store-case';
import type { NoFormatReason } from '@reef/results/search-reasons';
import { filesReadBy } from '../judge/files-read.ts';
import type { Session } from '../judge/session.ts';
import { passOverBrokenParts } from '../stress/broken-parts.ts';
import { describeRecipe } from './input-source.ts';
import { inputText } from './input-text.ts';
import type { ProgramInputs } from './program-inputs.ts';

/** Larger inputs show no more of a format, and are only read if there is no other. */
const SAMPLE_BYTES = 64 * 1024;
const LONE_SAMPLE_BYTES = 8 * MB;
const MOST_STORED = 30;
const GENERATED = { count: 40, ms: 3000 };
/** These are kept with the format, to make small changes to. */
const VARIED = { count: 10, bytes: 2048 };

interface Sample {
  /** What a message calls it. */
  name: string;
  text: string;
}

export interface LearnedFormat {
  format: Format;
  /** Where no validator gave the bounds: narrower ones, which a statement is likelier to allow. */
  safe?: Format;
  samples: string[];
  sampleCount: number;
  /** Whether the validator accepted any input of the format. It is true where there is none. */
  isAccepted: boolean;
}

export type Learning = LearnedFormat | { reason: NoFormatReason };

class ValidatorTimeout extends ReefError {}

/** `given` is a further input that the user says is valid. */
export async function learnFormat(
  session: Session,
  problem: Problem,
  programs: ProgramInputs,
  given?: string,
): Promise<Learning> {
  const stored = storedSamples(session, problem);
  if (problem.validators.length === 0) {
    const own = given === undefined ? [] : [{ name: 'the given input', text: given }];
    return fromSamples([...stored, ...(await generatedSamples(programs)), ...own]);
  }
  try {
    const built = (await Promise.all([programs.validators.programs(), programs.generatorPrograms()])).flat();
    const isWatched = (await Promise.all(built.map((program) => filesReadBy(program)))).every(
      (read) => read?.length === 0,
    );
    const args = JSON.stringify(problem.validators.map(({ args: own, protocol }) => [own, protocol]));
    const texts = stored.flatMap(({ name, text }) => [name, text]);
    const recipe = hashOf('format', BUILD.id, args, ...built.map(({ identity }) => identity), ...texts);
    const cache = problem.workspace.sharedCache;
    if (session.options.keepsOutputs?.fresh) cache.forget(recipe);
    const { facts } = await cache.entry(recipe, async () => {
      const { learning, hasTimedOut } = await fromValidator(
        [...stored, ...(await generatedSamples(programs))],
        programs,
      );
      return { facts: formatToJson(learning), discard: !isWatched || hasTimedOut };
    });
    return formatFromJson<Learning>(facts);
  } catch (error) {
    if (!(error instanceof ReefError)) throw error;
    const kind = error instanceof ValidatorTimeout ? 'validator-timeout' : 'validator-broken';
    return { reason: { kind, why: session.context.messageOf(error) } };
  }
}

function fromSamples(samples: Sample[]): Learning {
  const inference = infer(samples);
  if ('reason' in inference) return inference;
  const { safe, bold } = withGuessedBounds(inference.format, inference.seen);
  return { format: bold, safe, ...samplesToKeep(samples), isAccepted: true };
}

async function fromValidator(
  all: Sample[],
  { validators }: ProgramInputs,
): Promise<{ learning: Learning; hasTimedOut: boolean }> {
  let hasTimedOut = false;
  const validate = async (text: string) => {
    const refusal = await validators.refusalOfOwn(text);
    if (refusal?.isTimeout && text.length <= SAMPLE_BYTES) throw new ValidatorTimeout(refusal.why);
    hasTimedOut ||= refusal?.isTimeout === true;
    return refusal?.why;
  };
  const samples: Sample[] = [];
  for (const sample of all) if ((await validate(sample.text)) === undefined) samples.push(sample);
  if (samples.length === 0 && all.length > 0) {
    const why = (await validate(all[0].text)) as string;
    return { learning: { reason: { kind: 'samples-invalid', sample: all[0].name, why } }, hasTimedOut };
  }
  const inference = infer(samples);
  if ('reason' in inference) return { learning: inference, hasTimedOut };
  const { format, isAccepted } = await fitToValidator(inference.format, inference.seen, validate);
  // A count that grew until the validator ran out of time has not met its bound.
  if (hasTimedOut) for (const cell of Object.values(format.cells)) cell.isGuessed ||= cell.label === undefined;
  return { learning: { format, isAccepted, ...samplesToKeep(samples) }, hasTimedOut };
}

function infer(all: Sample[]) {
  const samples = [...new Map(all.map((sample) => [sample.text, sample])).values()].filter(({ text }) => text.trim());
  if (samples.length === 0) return { reason: { kind: 'no-samples' } } as const;
  const inference = inferFormat(samples.map(({ text }) => text));
  if (!('unexplained' in inference)) return inference;
  const { sample, line } = inference.unexplained;
  const { name, text } = samples[sample];
  return {
    reason: { kind: 'unexplained', sample: name, line: line + 1, text: text.split('\n')[line].slice(0, 60) },
  } as const;
}

function samplesToKeep(samples: Sample[]): Pick<LearnedFormat, 'samples' | 'sampleCount'> {
  const texts = [...new Set(samples.map(({ text }) => text))];
  return {
    samples: texts.filter(({ length }) => length <= VARIED.bytes).slice(0, VARIED.count),
    sampleCount: texts.length,
  };
}

/** Smallest first. A case whose own validity was only inferred would feed Reef's guesses back to it. */
function storedSamples({ context }: Session, problem: Problem): Sample[] {
  const sized = problem
    .cases()
    .cases.filter((spec) => !isStarterSpec(spec) && !isInferredCase(spec.name))
    .flatMap(({ name, input }) => {
      if (input.kind === 'program') return [];
      if (input.kind === 'text') return { name: `the case ${name}`, bytes: input.text.length, read: () => input.text };
      const bytes = statIfPresent(input.path)?.size ?? Number.POSITIVE_INFINITY;
      return { name: context.show(input.path), bytes, read: () => inputText(readCleanBytes(input.path)) };
    })
    .sort((a, b) => a.bytes - b.bytes);
  return sized
    .filter(({ bytes }, at) => bytes <= (at === 0 ? LONE_SAMPLE_BYTES : SAMPLE_BYTES))
    .slice(0, MOST_STORED)
    .map(({ name, read }) => ({ name, text: read() }));
}

/** A generator that fails here fails in the search too, which reports it. */
async function generatedSamples(programs: ProgramInputs): Promise<Sample[]> {
  const { generatorNames: names } = programs;
  const end = performance.now() + GENERATED.ms;
  const samples: Sample[] = [];
  for (let seed = 1; seed <= GENERATED.count && names.length > 0 && performance.now() < end; seed++) {
    const recipe = { generator: names[seed % names.length], seed };
    const text = await programs.generate(recipe).catch(passOverBrokenParts);
    if (text !== undefined) samples.push({ name: `the input of ${describeRecipe(recipe)}`, text });
  }
  const bySize = samples.toSorted((a, b) => a.text.length - b.text.length);
  return bySize.filter(({ text }, at) => text.length <= (at < 2 ? LONE_SAMPLE_BYTES / 2 : SAMPLE_BYTES));
}
