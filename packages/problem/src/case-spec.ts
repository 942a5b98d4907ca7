import type { SourceFile } from '@reef/languages/source-file';
import type { ComparisonRules } from './comparison.ts';

/** How one case differs from the rest of its problem. */
export interface CaseRules {
  compare?: ComparisonRules;
  /** In place of the checker's or the interactor's own. */
  checkerArgs?: string[];
  /** In place of each validator's own, in their order. */
  validatorArgs?: string[][];
  /** The solver's arguments. */
  args?: string[];
}

export type CaseText = { kind: 'file'; path: string } | { kind: 'text'; text: string };

/** Where a case's input and answer come from. `cases/answers.ts` turns it into a `Case`. */
export interface CaseSpec {
  name: string;
  input: CaseText | { kind: 'program'; source: SourceFile };
  answer?: CaseText | { kind: 'reference' };
  rules?: CaseRules;
}

/** A case whose input, and answer if it has one, are files. */
export interface Case {
  name: string;
  inputPath: string;
  answerPath?: string;
  rules?: CaseRules;
}

export function specOf({ name, inputPath, answerPath, rules }: Case): CaseSpec {
  const answer = answerPath === undefined ? undefined : ({ kind: 'file', path: answerPath } as const);
  return { name, input: { kind: 'file', path: inputPath }, answer, rules };
}

/** The user's files that the case is made from. */
export function filesOfCase({ input, answer }: CaseSpec): string[] {
  return [input, answer].flatMap((part) =>
    part?.kind === 'file' ? part.path : part?.kind === 'program' ? part.source.path : [],
  );
}

/** The case of a problem whose programs read nothing. */
export const EMPTY_INPUT: CaseSpec = {
  name: 'empty',
  input: { kind: 'text', text: '' },
  answer: { kind: 'reference' },
};

export function byNameAsText(a: { name: string }, b: { name: string }): number {
  return a.name < b.name ? -1 : Number(a.name > b.name);
}
