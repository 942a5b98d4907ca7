import { join } from 'node:path';
import type { Cache } from '@reef/core/cache/cache';
import { hashOf } from '@reef/core/hash';
import { counted } from '@reef/core/units';
import { writeAtomically } from '@reef/core/write-file';
import { countTokens } from '@reef/input/text-order';
import { safeFileName } from '@reef/problem/names';
import type { CounterexampleRecord } from '@reef/results/stress-document';
import { memorySource } from '../compare/byte-source.ts';
import { excerptOfStart } from '../compare/excerpt.ts';
import { inputBytes } from '../inputs/input-text.ts';
import type { Counterexample } from './probe.ts';
import type { StressResult } from './stress.ts';
/** A failure as results hold it. */
export function recordOf(
  { first, smallest, origin }: NonNullable<StressResult['found']>,
  file?: string,
  rerun?: string,
): CounterexampleRecord {
  const { input, expected, actual, verdict, detail, soleReference, isOwn } = smallest;
  const [before, after] = [first.input, input].map(countTokens);
  const reduction =
    after < before ? `reduced from ${before} to ${counted(after, 'token')}` : 'with its values made smaller';
  return {
    input: String(inputBytes(input)),
    expected: String(expected ?? ''),
    actual: String(actual),
    verdict,
    message: detail.message,
    file: file ?? null,
    origin: input === first.input ? origin : `${origin}, ${reduction}`,
    soleReference,
    madeByReef: isOwn,
    detail: { expected: expected?.length ? excerptOfStart(memorySource(expected)) : undefined, ...detail, rerun },
  };
}

/** Keeps an input, with its answer beside it, outside the user's folders. Returns the input's path. */
export function keepInCache(
  cache: Cache,
  name: string,
  { input, expected }: Pick<Counterexample, 'input' | 'expected'>,
): string {
  const stem = join(cache.folder, 'counterexamples', `${safeFileName(name)}-${hashOf(inputBytes(input)).slice(0, 8)}`);
  if (expected !== undefined) writeAtomically(`${stem}.out`, expected);
  writeAtomically(`${stem}.in`, inputBytes(input));
  return `${stem}.in`;
}
