import type { Readable, Writable } from 'node:stream';

export interface Limits {
  timeMs: number;
  memoryMb: number;
  outputMb: number;
}

/** How to start a program. It is told how much stack it really gets, which runtimes need as a flag. */
export interface Launchable {
  /** The first word is an absolute path. */
  argv(room: { memoryMb: number; stackMb: number }): string[];
  env?: Record<string, string>;
}

export interface Launch {
  program: Launchable;
  args?: string[];
  limits: Limits;
  /** How much of the start of standard error to keep. Its last few lines are kept as well. */
  stderrBytes?: number;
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
}

/** A running program whose standard input and output are pipes. */
export interface PipedRun {
  stdin: Writable;
  stdout: Readable;
  done: Promise<Run>;
  stop(): void;
}

/** Runs programs in a scratch folder with a clean environment. A program that cannot be started is a `ReefError`. */
export interface Runner {
  /** Set when runs are not fully measured: why, and what follows. */
  readonly shortfall?: string;
  run(launch: FileLaunch): Promise<Run>;
  start(launch: Launch): Promise<PipedRun>;
  close(): void;
}

export const STDERR_BYTES = 16 * 1024;

/** The limit for programs that sleep or block, and so use no CPU time. */
export function wallLimitMs({ timeMs }: Limits): number {
  return 2 * timeMs + 1000;
}

/** What a program is told of the machine. Colour, proxy and NODE_* settings would change its output or its timing. */
export function cleanEnvironment(workFolder: string, program: Launchable): Record<string, string> {
  const { PATH, LD_LIBRARY_PATH, SystemRoot } = inherited;
  return {
    PATH,
    ...(LD_LIBRARY_PATH && { LD_LIBRARY_PATH }),
    ...(SystemRoot && { SystemRoot, TEMP: workFolder }),
    HOME: workFolder,
    TMPDIR: workFolder,
    LANG: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8',
    ...program.env,
  };
}

const inherited = {
  PATH: process.env.PATH ?? '',
  LD_LIBRARY_PATH: process.env.LD_LIBRARY_PATH,
  SystemRoot: process.env.SystemRoot,
};

export function succeeded({ ending, exceeded }: Run): boolean {
  return exceeded === null && ending.kind === 'exit' && ending.code === 0;
}

const SIGNAL_CAUSES: Record<string, string> = {
  SIGSEGV: ' (bad memory access or stack overflow)',
  SIGABRT: ' (abort, failed assertion or uncaught exception)',
  SIGFPE: ' (division by zero)',
};

/** Completes the sentence "The program ...". */
export function describeEnding({ ending, exceeded, cpuMs }: Run, limits: Limits): string {
  if (exceeded === 'cpu') return `used more than ${limits.timeMs} ms of CPU time`;
  if (exceeded === 'memory') return `used more than ${limits.memoryMb} MB of memory`;
  if (exceeded === 'output') return `wrote more than ${limits.outputMb} MB`;
  if (exceeded === 'wall' && cpuMs === null) return `ran for more than ${limits.timeMs} ms of wall time`;
  if (exceeded === 'wall') return `was still asleep or waiting after ${wallLimitMs(limits)} ms`;
  if (ending.kind === 'signal') return `was killed by ${ending.signal}${SIGNAL_CAUSES[ending.signal] ?? ''}`;
  return ending.kind === 'exit' ? `ended with exit code ${ending.code}` : 'was stopped';
}
