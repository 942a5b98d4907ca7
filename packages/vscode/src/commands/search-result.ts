import { plain } from '@reef/report/paint';
import { stressText } from '@reef/report/stress-text';
import type { CounterexampleRecord, StressDocument } from '@reef/results/stress-document';
import { failureOf } from '../explorer/failure.ts';
import { notify } from '../notify.ts';
import type { Parts } from './parts.ts';

/** A longer text would make the editor slow. */
const MOST_CHARACTERS = 256 * 1024;

export function showCounterexample(
  { failureView }: Parts,
  name: string,
  found: CounterexampleRecord,
  inputPath?: string,
): Promise<void> {
  const [input, expected, actual] = [found.input, found.expected, found.actual].map((text) =>
    text.length <= MOST_CHARACTERS ? text : undefined,
  );
  const files = inputPath === undefined ? undefined : { input: inputPath };
  return failureView.show(name, failureOf(found, { input, expected, actual, files }));
}

export function sayNothingFound(document: StressDocument): void {
  notify(
    document.outcome === 'agrees' ? 'info' : 'warning',
    [stressText(document, plain).trim(), ...document.notes].join(' '),
  );
}
