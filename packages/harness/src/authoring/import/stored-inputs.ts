import { hashOf } from '@reef/core/hash';
import { readBytes } from '@reef/core/read-file';
import type { Case, CaseRules } from '@reef/problem/case-spec';
import { CASE_LIMIT_MB } from '@reef/problem/cases';
import { cleanBytes } from '@reef/problem/clean-text';
import type { Problem } from '@reef/problem/problem';
import { memorySource } from '../../compare/byte-source.ts';
import { comparerFor } from '../../compare/comparer.ts';

/** A problem's cases, by their input. */
export class StoredInputs {
  private readonly cases = new Map<string, Case[]>();

  constructor(cases: Case[]) {
    for (const stored of cases) this.add(stored, readCase(stored.inputPath));
  }

  add(stored: Case, input: Buffer): void {
    this.cases.set(keyOf(input), [...this.casesWith(input), stored]);
  }

  casesWith(input: Buffer): Case[] {
    return this.cases.get(keyOf(input)) ?? [];
  }
}

export function hasAnswer({ answerPath }: Case, answer: Buffer | undefined): boolean {
  if (answerPath === undefined || answer === undefined) return answerPath === answer;
  return cleanBytes(readCase(answerPath)).equals(cleanBytes(answer));
}

/** Whether no solver could pass both `stored` and a case of the same input with this answer and these rules. */
export function contradicts(problem: Problem, stored: Case, answer: Buffer, rules?: CaseRules): boolean {
  if (stored.answerPath === undefined || problem.checker || problem.interactor) return false;
  if (String(stored.rules?.args) !== String(rules?.args)) return false;
  const [one, other] = [readCase(stored.answerPath), answer].map((bytes) => memorySource(cleanBytes(bytes)));
  const comparison = rules?.compare ?? problem.comparison;
  return comparerFor(problem.settings)(one, other, comparison) !== undefined;
}

export function readCase(path: string): Buffer {
  return readBytes(path, CASE_LIMIT_MB);
}

function keyOf(input: Buffer): string {
  return hashOf(cleanBytes(input));
}
