// What a search has to say besides its outcome. The engine works with these values, and only documents hold sentences.
import { counted } from '@reef/core/units';
import { INFERRED_CASE_TEXT, soleReferenceText } from './caveats.ts';

/** Something that the user should know about how a result was reached. */
export type SearchNote =
  | { kind: 'passed-again' }
  | { kind: 'warm-run-differed' }
  | { kind: 'reference-slow-on-generator'; generator: string }
  | { kind: 'reference-slow-at-size'; size: number; ceiling: number }
  | { kind: 'reference-slow-on-case'; case: string }
  | { kind: 'outputs-unchecked' }
  | { kind: 'stored-case-invalid'; case: string; why: string }
  | { kind: 'validity-inferred'; samples: number }
  | { kind: 'cannot-shrink' }
  | { kind: 'failure-invalid'; why: string }
  | { kind: 'shrinking-interrupted' }
  | { kind: 'shrinking-out-of-time' }
  | { kind: 'references-disagree-on-smaller' }
  | { kind: 'reference-unsound-on-smaller'; finding: string }
  | { kind: 'stored-case-inferred' }
  | { kind: 'sole-reference'; reference: string };

/** Why a search that found no failure is not a pass. */
export type InconclusiveReason =
  | { kind: 'interrupted'; runs: number }
  | { kind: 'failure-unconfirmed' }
  | { kind: 'no-stored-case' }
  | { kind: 'cannot-search'; missing: 'generator' | 'reference'; storedRuns: number }
  | { kind: 'too-few-runs'; runs: number }
  | { kind: 'same-input' }
  | { kind: 'no-answer' }
  | { kind: 'nothing-finished' };

/** Advice names only the flags that the command has. */
type Command = 'stress' | 'check';

export function noteText(note: SearchNote, command: Command): string {
  const goOn = command === 'stress' ? ' --input goes on from a saved case.' : '';
  switch (note.kind) {
    case 'passed-again':
      return 'The solver passed this input when it was run again: it is not deterministic, or is near a limit.';
    case 'warm-run-differed':
      return 'A result changed in a fresh process: a solver keeps state between calls, or is not deterministic. From then on, each input got fresh processes.';
    case 'reference-slow-on-generator':
      return `The reference is too slow for some inputs from "${note.generator}", so those were left out.`;
    case 'reference-slow-at-size':
      return `The reference is too slow at size ${note.size}, so the search went on at size ${note.ceiling} and below.`;
    case 'reference-slow-on-case':
      return `The reference is too slow for the case ${note.case}, so it was left out.`;
    case 'outputs-unchecked':
      return 'The reference is too slow at this size, so outputs were not checked.';
    case 'stored-case-invalid':
      return `The stored case ${note.case} was left out, because it is not valid: ${note.why}`;
    case 'validity-inferred':
      return `With no validator, validity was inferred from what ${note.samples} generated inputs have in common. Check this one against the statement.`;
    case 'cannot-shrink':
      return 'With no validator, and no shape that the generated inputs share, nothing can be shrunk: this is the shortest failure that was seen.';
    case 'failure-invalid':
      return `It was not shrunk, because it is not a valid input: ${note.why}`;
    case 'shrinking-interrupted':
      return `Shrinking was interrupted.${goOn}`;
    case 'shrinking-out-of-time':
      return `Shrinking was cut short${command === 'stress' ? ' by --shrink-seconds' : ''}.${goOn}`;
    case 'references-disagree-on-smaller':
      return 'The references disagree on a smaller input, so this one is shown as it was found.';
    case 'sole-reference':
      return soleReferenceText(note.reference);
    case 'reference-unsound-on-smaller':
      return `This input is shown as it was found, because on a smaller one ${note.finding}`;
    case 'stored-case-inferred':
      return INFERRED_CASE_TEXT;
  }
}

export function inconclusiveText(reason: InconclusiveReason, command: Command): string {
  switch (reason.kind) {
    case 'interrupted':
      return `The search was interrupted after ${counted(reason.runs, 'generated input')}. Let it run longer.`;
    case 'failure-unconfirmed':
      return 'The search was interrupted while a failure was being confirmed. Let it run longer.';
    case 'no-stored-case':
      return 'Nothing was run: there is no stored case.';
    case 'cannot-search': {
      const start = reason.storedRuns > 0 ? `It passed ${counted(reason.storedRuns, 'stored case')}, but the` : 'The';
      return `${start} problem has no ${reason.missing} to search with.`;
    }
    case 'too-few-runs': {
      const orSmaller = command === 'stress' ? ', or make the inputs smaller with --max-size' : '';
      return `Only ${counted(reason.runs, 'generated input')} finished. Raise --seconds${orSmaller}.`;
    }
    case 'no-answer':
      return 'Every answer of the reference was empty or null, which a solver that does nothing would match too. If it is a function, it must be called, and one that only changes its argument must say so with "-> None" or "@return {void}".';
    case 'same-input':
      return 'The generator gave the same input every time. Seed its random numbers with its first argument.';
    case 'nothing-finished':
      return 'No input finished. Raise --seconds.';
  }
}
