import type { Rejection, Verdict } from './verdict.ts';

/** A few lines around a difference. */
export interface Excerpt {
  /** The number of the first of them. */
  line: number;
  /** The number of the line that differs, or 0 if none is marked. */
  mark: number;
  lines: string[];
  /** Where the difference is in the marked line's text, from 0. */
  column?: number;
  /** Set if the output ends there, where the answer's line goes on. */
  isMissing?: boolean;
}

/** A line of one of the user's files, counted from 1, and what went wrong there. */
export interface Place {
  file: string;
  line: number;
  message: string;
}

/** Why a run is not AC. Its texts are cut short, and their control characters are spelled out. */
export interface Detail {
  message: string;
  input?: string;
  expected?: Excerpt;
  actual?: Excerpt;
  stderr?: string;
  transcript?: string;
  /** The lines that a compile error or a crash names. */
  places?: Place[];
  /** The command that judges this case again. */
  rerun?: string;
  /** The command that replays it, if the solver or the reference emits frames. */
  replay?: string;
  /** Of a TLE: the command that shows where the time goes. */
  profile?: string;
}

/** One solver's result on one case. What was not measured is `null`. */
export interface Cell {
  problem: string;
  solver: string;
  case: string;
  verdict: Verdict;
  cpuMs: number | null;
  wallMs: number | null;
  peakRssBytes: number | null;
  detail?: Detail;
  /** Of a case that passed, with `verbose`. */
  stderr?: string;
  award?: Award;
}

/** What a checker gave an output that it accepted: points, or a share of the case's points. */
export type Award = { points: number } | { share: number };

/** A number, the least and the most, or `partial` for more than nothing and less than all. */
export type ExpectedScore = number | [number, number] | 'partial';

/** A solver of a problem, and what is asked of it. */
export interface Row {
  problem: string;
  solver: string;
  /** From the workspace's root. */
  file: string | null;
  timeLimitMs: number;
  memoryLimitMb: number;
  /** Empty when every case must be AC. */
  expectedRejections: Rejection[];
  /** Whether one of those must occur. It need not when the run covers other cases than all the stored ones. */
  mustBeRejected: boolean;
  /** What no case may give, although it is expected to fail. */
  forbiddenRejections?: Rejection[];
  expectedScore?: ExpectedScore;
  /** The problem's groups, if the run covers all of its cases. */
  groups?: Group[];
  /** Over all shards. */
  caseCount: number;
}

/** A subtask. It gives no points unless all cases of the groups that it needs pass. */
export interface Group {
  name: string;
  points: number;
  cases: string[];
  needs: string[];
  /** By default it gives all of its points or none. `sum` shares them among its cases, and `min` takes the worst award. */
  scoring?: 'sum' | 'min';
}

export interface Score {
  problem: string;
  solver: string;
  score: number;
  maxScore: number;
  groups: { name: string; score: number }[];
}

export interface Notice {
  problem?: string;
  message: string;
}

/** The first error of a compile, if its place is known. A compiler's first line seldom names the error. */
export function firstCompileError({ verdict, detail }: Pick<Cell, 'verdict' | 'detail'>): Place | undefined {
  return verdict === 'CE' ? detail?.places?.[0] : undefined;
}

/** A case's input, for reports. */
export interface ShownInput {
  problem: string;
  case: string;
  /** Its start, with control characters spelled out. */
  text: string;
  /** Set where `text` is not the input itself: the input, or `null` if that is too large to keep or is not UTF-8. */
  whole?: string | null;
  file?: string;
}

export interface TestDocument {
  version: 1;
  ok: boolean;
  results: Cell[];
  solvers: Row[];
  /** Present if some solver has been scored. */
  scores?: Score[];
  inputs?: ShownInput[];
  errors: Notice[];
  warnings: Notice[];
  /** `matrix` identifies the whole matrix that was split. */
  shard?: { index: number; count: number; matrix: string };
}
