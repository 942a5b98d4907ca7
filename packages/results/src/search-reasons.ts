// What a search has to say besides its outcome. The engine works with these values, and only documents hold sentences.

import { counted, formatMs, withCommas } from '@reef/core/units';
import { INFERRED_CASE_TEXT, soleReferenceText } from './caveats.ts';
import type { Verdict } from './verdict.ts';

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
  | { kind: 'sole-reference'; reference: string }
  | { kind: 'no-format'; reason: NoFormatReason }
  | { kind: 'format-from-samples'; samples: number; kept: string[] }
  | { kind: 'bound-too-large'; name: string; value: number; largestSize: number }
  | { kind: 'bounds-still-guessed' }
  | { kind: 'validator-slow' }
  | { kind: 'own-inputs-refused' }
  | { kind: 'own-inputs-dropped'; count: number }
  | { kind: 'made-by-reef' }
  | { kind: 'needs-pypy' }
  | { kind: 'pypy-missing' }
  | { kind: 'fails-on-pypy'; verdict: Verdict };

/** Why Reef could not learn the format of a problem's inputs. */
export type NoFormatReason =
  | { kind: 'no-samples' }
  | { kind: 'unexplained'; sample: string; line: number; text: string }
  | { kind: 'samples-invalid'; sample: string; why: string }
  | { kind: 'validator-timeout' | 'validator-broken'; why: string };

/** Why a search that found no failure is not a pass. */
export type InconclusiveReason =
  | { kind: 'interrupted'; runs: number }
  | { kind: 'failure-unconfirmed' }
  | { kind: 'no-stored-case' }
  | { kind: 'cannot-search'; missing: 'generator' | 'reference'; storedRuns: number }
  | { kind: 'too-few-runs'; runs: number }
  | { kind: 'same-input' }
  | { kind: 'few-own-inputs'; distinctRuns: number }
  | { kind: 'no-answer' }
  | { kind: 'nothing-finished' }
  | { kind: 'answers-unchecked'; runs: number }
  | { kind: 'near-limit'; ms: number; limitMs: number; file: string };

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
    case 'no-format':
      return `Reef could make no inputs of its own. ${noFormatText(note.reason)}`;
    case 'format-from-samples': {
      const kept = note.kept.length > 0 ? ` Every input keeps what they have in common: ${note.kept.join(', ')}.` : '';
      return `With no generator or validator, validity was inferred from ${counted(note.samples, 'sample')}, so check a failing input against the statement.${kept} "reef describe --save" writes the format to input.ts, where you can correct it.`;
    }
    case 'bound-too-large':
      return `The validator allows ${note.name} up to ${note.value >= 1e15 ? 'more than 10^15' : withCommas(note.value)}, and such an input would be too large to make. Reef kept every count at ${withCommas(note.largestSize)} or below.`;
    case 'bounds-still-guessed':
      return 'input.ts still has bounds that are marked as guessed, and this result rests on them. Correct them from the statement, and remove the marks.';
    case 'validator-slow':
      return 'The validator did not finish in time on some large inputs that Reef made, so those were left out.';
    case 'own-inputs-refused':
      return 'The validator refused the inputs that Reef made, because it has a rule that Reef could not learn. "reef describe" prints what Reef did learn.';
    case 'own-inputs-dropped':
      return `Reef left out ${counted(note.count, 'input')} of its own on which the reference failed, or the references disagreed.`;
    case 'made-by-reef':
      return "Reef made this input, and the problem's validator accepts it. A validator can allow more than the statement does, so check the input against the statement.";
    case 'needs-pypy':
      return 'It needs PyPy: it is too slow on CPython, so this result is from PyPy. Submit it as PyPy3.';
    case 'pypy-missing':
      return 'PyPy is often several times faster, and Baekjoon offers it. Install pypy3, and Reef will try it too.';
    case 'fails-on-pypy':
      return note.verdict === 'TLE'
        ? 'It is too slow on PyPy too.'
        : `PyPy is no way out: there it gets ${note.verdict}.`;
  }
}

export function noFormatText(reason: NoFormatReason): string {
  switch (reason.kind) {
    case 'no-samples':
      return 'There is no sample input to learn the format from.';
    case 'unexplained':
      return `The samples fit no format that Reef knows. It could not explain line ${reason.line} of ${reason.sample}: ${JSON.stringify(reason.text)}.`;
    case 'samples-invalid':
      return `The validator refuses every sample. Of ${reason.sample} it says: ${reason.why}`;
    case 'validator-timeout':
      return `The validator hangs on a small input: ${reason.why}.`;
    case 'validator-broken':
      return reason.why;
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
    case 'few-own-inputs':
      return `The samples led to only ${counted(reason.distinctRuns, 'different input')} that could be judged. Run "reef describe --save", and give input.ts the statement's rules and bounds.`;
    case 'same-input':
      return 'The generator gave the same input every time. Seed its random numbers with its first argument.';
    case 'nothing-finished':
      return 'No input finished. Raise --seconds.';
    case 'answers-unchecked':
      return `It did not crash or break a limit on ${counted(reason.runs, 'input')}, but the problem has no reference, so no output was checked.`;
    case 'near-limit':
      return `It is near the time limit: it gives the right answer in ${formatMs(reason.ms)}, and the limit is ${formatMs(reason.limitMs)}. The judge's machine may be faster. Reef made the input, which is in ${reason.file}`;
  }
}
