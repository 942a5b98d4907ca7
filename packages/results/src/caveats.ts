// Why a failure may be the case's fault, and not the solver's.

export function soleReferenceText(reference: string): string {
  return `The expected answer comes from one reference alone, the solver "${reference}". If the answer looks wrong, check that solver.`;
}

export const INFERRED_CASE_TEXT =
  'The validity of this case was only inferred, so check it against the statement. Delete the case if it is not valid, or else take "-inferred" out of its name.';

export const SAVED_ANSWER_TEXT =
  'The answer of this case came from one reference alone when it was saved. If that reference was wrong, delete the case.';
