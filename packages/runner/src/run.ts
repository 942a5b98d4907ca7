import { constants } from 'node:os';
import type { Readable, Writable } from 'node:stream';
import type { Context } from '@reef/core/context';
import { type Confinement, withDenialNote } from './confinement.ts';

export interface Limits {
  timeMs: number;
  memoryMb: number;
  outputMb: number;
  /** In place of the limit that follows from `timeMs`. */
  wallMs?: number;
  /** Whether sleeping and waiting count towards `timeMs` too. */
  countsWaiting?: boolean;
}

/** As good as no limit. */
export const DAY_MS = 24 * 60 * 60 * 1000;

/** How to start a program. It is told how much stack it really gets, which runtimes need as a flag. */
export interface Launchable {
  /** The first word is an absolute path. */
  argv(room: { memoryMb: number; stackMb: number }): string[];
  env?: Record<string, string>;
  /** It must be given, so that a program that is made from another cannot lose it by an oversight. */
  confinement: Confinement | undefined;
  /** The files that it may read and write in place of its standard streams. See `withNamedFiles`. */
  namedFiles?: { input?: string; output?: string };
  /** Files to put into its working folder, by their path there. See `withOwnFiles`. */
  ownFiles?: [route: string, content: Buffer][];
  /** What its runtime prints when the heap is full. The run is then over the memory limit, however little it touched. */
  fullHeapSign?: RegExp;
  /** What it prints for an error that is to count as exit code 1, although it then ends with 0. */
  failureSign?: RegExp;
}

export interface Launch {
  program: Launchable;
  args?: string[];
  limits: Limits;
  /** How much of the start of standard error to keep. Its last few lines are kept as well. */
  stderrBytes?: number;
  /** A folder of the caller's to run in, in place of an empty one. A confined program only gets one in scratch space. */
  workFolder?: string;
}

export interface PipedLaunch extends Launch {
  /** Descriptors of this process, such as its terminal, in place of pipes. */
  stdinFd?: number;
  stdoutFd?: number;
  /** Gets standard error as it comes. */
  onStderr?(bytes: Buffer): void;
}

export interface FileLaunch extends Launch {
  stdinPath: string;
  stdoutPath: string;
}

export type Ending =
  | { kind: 'exit'; code: number }
  | { kind: 'signal'; signal: string }
  /** Ended on request. */
  | { kind: 'stopped' };

export interface Run {
  ending: Ending;
  exceeded: 'cpu' | 'wall' | 'memory' | 'output' | null;
  cpuMs: number | null;
  wallMs: number;
  peakRssBytes: number | null;
  stderr: Buffer;
  /** Of a confined run: `shown` if its standard error tells of a denial, and `possible` if its source may have met one. */
  denial?: 'shown' | 'possible';
}

/** A running program whose standard input and output are pipes. */
export interface PipedRun {
  stdin: Writable;
  stdout: Readable;
  done: Promise<Run>;
  stop(): void;
}

/**
 * Runs programs in a scratch folder with a clean environment. A program that cannot be started is a `ReefError`,
 * and a run that is ended because its context has stopped is an `AbortError`.
 */
export interface Runner {
  /** Set when runs are not fully measured: why, and what follows. */
  readonly fallbackWarning?: string;
  run(launch: FileLaunch): Promise<Run>;
  start(launch: PipedLaunch): Promise<PipedRun>;
}

export const STDERR_BYTES = 16 * 1024;
export const TAIL_BYTES = 4096;

/** The limit for programs that sleep or block, and so use no CPU time. */
export function wallLimitMs({ timeMs, wallMs, countsWaiting }: Limits): number {
  return wallMs ?? (countsWaiting ? timeMs + 500 : 2 * timeMs + 1000);
}

const INHERITED = [
  'PATH',
  'LD_LIBRARY_PATH',
  'SYSTEMROOT',
  // Inside an editor, Node is the editor's own program, which would otherwise open a window.
  'ELECTRON_RUN_AS_NODE',
  ...['A', 'L', 'M', 'T', 'UB'].map((tool) => `${tool}SAN_OPTIONS`),
];

/** What a program is told of the machine. Colour, proxy and NODE_* settings would change its output or its timing. */
export function cleanEnvironment(
  { env }: Context,
  workFolder: string,
  program: Pick<Launchable, 'env'>,
): Record<string, string> {
  return {
    ...Object.fromEntries(INHERITED.flatMap((name) => (env[name] ? [[name, env[name]]] : []))),
    ...(env.SYSTEMROOT && { TEMP: workFolder, TMP: workFolder }),
    HOME: workFolder,
    TMPDIR: workFolder,
    LANG: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8',
    ...program.env,
  };
}

export function succeeded({ ending, exceeded }: Run): boolean {
  return exceeded === null && ending.kind === 'exit' && ending.code === 0;
}

/** CPU time where it is measured. */
export function timeOf({ cpuMs, wallMs }: { cpuMs: number | null; wallMs: number | null }): number {
  return cpuMs || wallMs || 0;
}

const SIGNAL_CAUSES: Record<string, string> = {
  SIGSEGV: ' (bad memory access or stack overflow)',
  SIGABRT: ' (abort, failed assertion or uncaught exception)',
  SIGFPE: ' (division by zero)',
};

/** Windows has no signals, and tells the same by exit codes. */
const WINDOWS_STATUSES: Record<string, string> = {
  c0000005: 'an access violation (bad memory access)',
  c0000094: 'a division by zero',
  c00000fd: 'a stack overflow',
  c0000409: 'an abort (failed assertion or uncaught exception)',
};

/** Completes the sentence "The program ...". */
export function describeEnding(run: Run, limits: Limits): string {
  const ending = endingText(run, limits);
  return run.denial && run.exceeded === null && !succeeded(run) ? withDenialNote(ending) : ending;
}

function endingText({ ending, exceeded, cpuMs }: Run, limits: Limits): string {
  if (exceeded === 'cpu') return `used more than ${limits.timeMs} ms of CPU time`;
  if (exceeded === 'memory') return `used more than ${limits.memoryMb} MB of memory`;
  if (exceeded === 'output') return `wrote more than ${limits.outputMb} MB`;
  if (exceeded === 'wall' && cpuMs === null) return `ran for more than ${limits.timeMs} ms of wall time`;
  if (exceeded === 'wall') return `was still asleep or waiting after ${wallLimitMs(limits)} ms`;
  if (ending.kind === 'signal') return `was killed by ${ending.signal}${SIGNAL_CAUSES[ending.signal] ?? ''}`;
  const status = ending.kind === 'exit' && WINDOWS_STATUSES[(ending.code >>> 0).toString(16)];
  if (status) return `was killed by ${status}`;
  return ending.kind === 'exit' ? `ended with exit code ${ending.code}` : 'was stopped';
}

export function signalName(code: number): string {
  return Object.entries(constants.signals).find(([, number]) => number === code)?.[0] ?? `signal ${code}`;
}

/** The runner, with another way to run a program on files. */
export function withRun(runner: Runner, run: Runner['run']): Runner {
  return {
    fallbackWarning: runner.fallbackWarning,
    run,
    start: (launch) => runner.start(launch),
  };
}
