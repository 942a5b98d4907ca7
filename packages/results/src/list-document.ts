import type { Notice } from './test-document.ts';

export interface ListedProblem {
  id: string;
  title: string | null;
  timeLimitMs: number;
  memoryLimitMb: number;
  solvers: string[];
  cases: string[];
  /** Which of input, bench, checker, interactor, validator and generators it has. */
  parts: string[];
}

export interface ListDocument {
  version: 1;
  ok: boolean;
  problems: ListedProblem[];
  errors: Notice[];
  warnings: Notice[];
}
