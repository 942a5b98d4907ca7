import { isUtf8 } from 'node:buffer';
import { ReefError } from '@reef/core/errors';
import { shorten } from '@reef/core/shorten';
import type { Launchable } from '@reef/runner/run';
import type { Language } from './languages.ts';
import type { Sampler } from './sampler.ts';

export const SOURCE_LIMIT_MB = 16;

export interface Program extends Launchable {
  language?: Language;
  /** The language that its source asks for, if that is not installed. */
  standsInFor?: string;
  /** Changes whenever the program might behave otherwise. */
  identity: string;
  /** Every file of the user's that went into it. */
  dependencies: string[];
  /** Those, and the paths at which a new file would change it. */
  watched: string[];
  /** Makes what it wrote to standard error name the user's files, and not Reef's. */
  tidy?(text: string): string;
  /** The one file that its build made, if that is all of it. */
  builtFile?: string;
  /** What the compiler warned of, in a debug build. */
  warnings?: string;
  /** What the checks cost, in a debug build that has any. */
  debugCost?: string;
  /** Whether its warm server must be replaced now and then, for its runs to vary as real processes do. */
  needsNewServers?: boolean;
  /** The program of its source as UTF-8, if this one was built from other bytes. */
  converted?(): Promise<Program | undefined>;
  /** The program as a server of warm runs, if it can be one. */
  serve?(): Promise<Launchable | undefined>;
  /** Set if it was built to be profiled. It rejects with a `ReefError` on a system that cannot do that. */
  sampler?(): Promise<Sampler>;
  /** Set when it may export `solve`, and can be loaded without running: the file to import. */
  modulePath?: string;
  /** Set for a script: the built file that stack traces name. Its source map lies beside it. */
  scriptPath?: string;
}

/** What a program takes over from its language. A debug build fails on an uncaught error in any thread. */
export function traitsOf(language: Language, { role = 'solver', debug }: { role?: string; debug?: boolean }) {
  const { fullHeapSign, threadCrashSign, debugCost, isSeededAtStart } = language;
  return {
    fullHeapSign,
    needsNewServers: role === 'solver' && isSeededAtStart,
    ...(debug && { failureSign: threadCrashSign, debugCost }),
  } satisfies Partial<Program>;
}

/** What a run wrote to standard error, fit to show. */
export function stderrOf({ tidy }: Program, stderr: Buffer, maxLines?: number): string {
  return shorten(tidy && isUtf8(stderr) ? Buffer.from(tidy(stderr.toString())) : stderr, maxLines);
}

/** The source is at fault. Any other error from a build is not the solver's doing. */
export class CompileError extends Error {}

/** A `catch` handler for a build that no verdict follows from: a compile error becomes a `ReefError` under `heading`. */
export function rethrowAsReefError(heading: string): (error: unknown) => never {
  return (error) => {
    throw error instanceof CompileError ? new ReefError(`${heading}\n${error.message}`) : error;
  };
}

/** Fills `{name}` in a command. A word that is only a list's name becomes that list. Values are never filled in turn. */
export function fillCommand(template: string[], values: Record<string, string | string[] | undefined>): string[] {
  return template.flatMap((word) => {
    const whole = values[/^\{(\w+)\}$/.exec(word)?.[1] ?? ''];
    return whole ?? word.replace(/\{(\w+)\}/g, (placeholder, name) => String(values[name] ?? placeholder));
  });
}

/** The placeholders that tell a runtime how much room it has. */
export function roomValues({ memoryMb, stackMb }: { memoryMb: number; stackMb: number }): Record<string, string> {
  return {
    memoryMb: String(Math.ceil(memoryMb)),
    // Above the limit, so that a program that needs too much is stopped as MLE rather than by its runtime.
    heapMb: String(Math.ceil(2 * memoryMb + 1024)),
    // V8 must give up a little before the real stack ends, and the JVM takes no more than 1 GB.
    stackKb: String(Math.floor(Math.min(stackMb, 2000) * 1024 * 0.96)),
    threadStackMb: String(Math.ceil(Math.min(stackMb, 1024))),
  };
}
