import { escapeRegExp } from '@reef/core/regexp';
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

/** How a plan's entry makes its input: a generator's arguments, or what input.ts is asked for. */
export type Planned = { args: string[] } | { generator?: string; size: number | 'max'; seed: number };

/** An input that a program prints, or that a description generates. */
export interface MadeInput {
  kind: 'program';
  source: SourceFile;
  planned?: Planned;
}

/** Where a case's input and answer come from. `cases/answers.ts` turns it into a `Case`. */
export interface CaseSpec {
  name: string;
  input: CaseText | MadeInput;
  answer?: CaseText | { kind: 'reference' };
  rules?: CaseRules;
  /** The names of the groups that it is in. */
  groups?: string[];
  /** What its input and its answer must come to, wherever they are made. */
  sha256?: { input?: string; answer?: string };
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

export function isPlanned(spec: CaseSpec): spec is CaseSpec & { input: MadeInput } {
  return spec.input.kind === 'program' && spec.input.planned !== undefined;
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

/** The case of that name or, if none has it, those that fit it as a pattern with `*` and `?`. */
export function matchCases<Named extends { name: string }>(cases: Named[], word: string): Named[] {
  const named = cases.filter(({ name }) => name === word);
  const pattern = new RegExp(
    `^${escapeRegExp(word).replaceAll('\\*', '.*').replaceAll('\\?', '.').replaceAll('/', '[/-]')}$`,
    's',
  );
  return named.length > 0 ? named : cases.filter(({ name }) => pattern.test(name));
}

export function byNameAsText(a: { name: string }, b: { name: string }): number {
  return a.name < b.name ? -1 : Number(a.name > b.name);
}
