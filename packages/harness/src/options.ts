// The options of the operations that the library exports. A relative path starts from the engine's folder.

import type { WorkloadKind } from '@reef/results/bench-document';
import type { SandboxMode } from '@reef/results/doctor-document';
import type { ReefEvent } from './events.ts';

export interface OpenOptions {
  /** The folder that the engine works from. By default, the process's. */
  cwd?: string;
  /** Its whole environment, PATH included. By default, a copy of the process's. */
  env?: Readonly<Record<string, string | undefined>>;
}

export interface CallOptions {
  /** Aborting it ends the running programs. A search then resolves with what it has, and anything else rejects. */
  signal?: AbortSignal;
  onEvent?(event: ReefEvent): void;
  /** Whose programs are confined. By default the config says, or else it is "foreign". */
  sandbox?: SandboxMode;
}

/** These replace the problem's own limits. */
export interface LimitOptions {
  timeLimitMs?: number;
  memoryLimitMb?: number;
  /** Builds with run-time checks, which name the line of a mistake, and relaxes the limits. */
  debug?: boolean;
}

/** Which solvers meet which cases. By default, all of a problem's solvers meet all of its stored cases. */
export interface Selection {
  /** Solvers' names, or paths of source files. */
  solvers?: readonly string[];
  /** A command to run as a solver. */
  command?: string;
  /** Names of cases, or patterns such as "sample-*". */
  cases?: readonly string[];
  /** A folder of cases, in place of the stored ones. */
  casesFolder?: string;
  /** Input files, in place of the stored cases. Each has its answer beside it, or else gets the reference's. */
  inputs?: readonly string[];
  /** The function to call, with one JSON argument from each line of the input. */
  function?: string;
}

export interface ListOptions extends CallOptions {
  /** Ids, folders or source files. By default, the problem around the engine's folder, or else all. */
  problems?: readonly string[];
}

export interface TestOptions extends ListOptions, Selection, LimitOptions {
  /** A comparison, such as "tokens", "float:1e-6" or "ignore-order". It replaces the problem's comparison and its checker. */
  compare?: string;
  /** Keeps the standard error of runs that pass too. */
  verbose?: boolean;
  /** How many runs at once. By default, the number of cores. */
  jobs?: number;
  /** Judges only part `index`, from 1, of `count`. */
  shard?: { index: number; count: number };
}

export interface StressOptions
  extends CallOptions,
    LimitOptions,
    Pick<Selection, 'command' | 'function'>,
    Pick<TestOptions, 'compare'> {
  /** A solver's file, or a problem's id or folder. By default, the problem around the engine's folder. */
  problem?: string;
  /** A solver's name or a file's path. It is not needed where `problem` is a file. */
  solver?: string;
  /** The solver to trust, by name or file. */
  reference?: string;
  /** Generators' names or files. By default, all that the problem has. */
  generators?: readonly string[];
  /** A program that exits 0 for a valid input. */
  validator?: string;
  /** Repeats an earlier search. By default it is random. */
  seed?: number;
  /** The most generated inputs to try. */
  runs?: number;
  /** How long to search. By default 10, unless `runs` is given. */
  seconds?: number;
  /** How long to shrink. By default 30. */
  shrinkSeconds?: number;
  size?: number | 'max';
  maxSize?: number;
  /** Looks for the input on which the solver takes longest. */
  slowest?: boolean;
  /** A file with a failing input, to shrink in place of a search. */
  input?: string;
  /** Whether to try the stored cases first. By default true. */
  stored?: boolean;
  /** Whether to store the counterexample as a case. By default true. */
  save?: boolean;
}

export interface ExplainOptions
  extends Omit<StressOptions, 'command' | 'debug' | 'slowest' | 'save' | 'size' | 'seconds' | 'shrinkSeconds'> {
  /** Folders of problems, as for `check`. `problem` may then be a number, SITE/ID or a link, with a file as `solver`. */
  collections?: readonly string[];
  /** How long to try edits. By default 60. The search for a failure takes at most 10 more. */
  seconds?: number;
  /** How long to shrink. By default 10. */
  shrinkSeconds?: number;
  /** Names the line of a fix, and leaves out what it would become. */
  hint?: boolean;
}

export interface CheckOptions extends CallOptions {
  /** Solution files, or folders of them. */
  paths: readonly string[];
  /** A Baekjoon number, SITE/ID, a link or a problem's folder. By default, what each file shows. */
  problem?: string;
  /** Folders of problems, such as a testcase.ac checkout. */
  collections?: readonly string[];
  /** The most generated inputs for each solution. By default 300 among several. */
  runs?: number;
  /** The longest search for each solution. By default 10 for one, and 5 among several. */
  seconds?: number;
  /** By default 1. */
  seed?: number;
  /** How many solutions at once. By default, the number of cores. */
  jobs?: number;
  /** Checks again what an earlier run has checked. */
  fresh?: boolean;
}

export interface ProfileOptions extends CallOptions, Pick<Selection, 'function'>, Pick<StressOptions, 'problem'> {
  /** A solver's name or a file's path. By default, the file that `problem` names, or else the reference. */
  solver?: string;
  /** The stored case to run. By default the slowest, or else a generated input of the largest size. */
  case?: string;
  /** A file to run it on, in place of a case. */
  input?: string;
  /** How long to sample at most. By default 5. */
  seconds?: number;
}

export interface BenchOptions extends ListOptions, Selection, Pick<LimitOptions, 'timeLimitMs'> {
  /** Races on each case alone. */
  byCase?: boolean;
  /** A git revision. Each solver races against itself at that revision. */
  against?: string;
  /** With `against`, leaves out solvers that are built from the same text as then. */
  changed?: boolean;
  /** A range of git commits, such as "v1..main". Each solver's versions in it race against the first. */
  history?: string;
  only?: WorkloadKind;
  /** Roughly how long to spend on a problem. By default 10. */
  seconds?: number;
  /** Times solvers over growing generated inputs instead. */
  scale?: boolean;
  /** The generator for `scale`. By default, the first. */
  generator?: string;
}

export interface StrengthOptions extends CallOptions {
  /** An id, a folder or a source file. By default, the problem around the engine's folder. */
  problem?: string;
  /** The right solver to make mistakes in. By default, the reference. */
  solver?: string;
  /** Adds cases that catch what was missed, and that reach every bound. */
  save?: boolean;
  /** Stops after about this long. By default 120. */
  seconds?: number;
}
