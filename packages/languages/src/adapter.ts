import type { Launchable } from '@reef/runner/run';
import type { BuildSettings } from './build-settings.ts';
import type { Language } from './languages.ts';
import type { Program } from './program.ts';
import type { Sampler } from './sampler.ts';
import type { Access, Sandbox } from './sandbox/access.ts';
import type { SourceFile } from './source-file.ts';
import type { FoundToolchain } from './toolchain.ts';
export interface BuildOptions {
  /** A `helper` is never timed, and a `checker` is a helper that defines the function `check`. */
  role?: 'solver' | 'helper' | 'checker';
  /** Whether to build with the language's run-time checks. */
  debug?: boolean;
  /** The function to call, in place of running the source as a program. */
  function?: string;
  /** The problem's memory limit, for systems that fix the stack when a program is linked. */
  memoryMb?: number;
  keepFrames?: boolean;
  /** Whether to keep what a sampler needs to name lines. The code stays the same. */
  profile?: boolean;
  /** Whether to convert the source to UTF-8 even if its compiler takes it as it is. */
  converts?: boolean;
  /** Set if the program and its compiler are to be confined. */
  sandbox?: Sandbox;
  /** Further folders of installed packages. */
  nodePaths?: string[];
}

export interface BuildJob extends BuildOptions {
  source: SourceFile;
  language: Language;
  toolchain: FoundToolchain;
  settings: BuildSettings;
  /** Set if it is confined. */
  access?: Access;
  /** Covers Reef, the toolchain, the language's settings and the options. An adapter adds the sources. */
  recipe: string;
  /** Whether work that only later builds gain from may go on in the background. */
  mayPrepare: boolean;
}

export interface Build
  extends Omit<Program, 'argv' | 'confinement' | 'language' | 'identity' | 'serve' | 'sampler' | 'converted'> {
  /** Set if it was built from bytes that are not UTF-8. */
  isConvertible?: boolean;
  /** The cache entry. */
  folder: string;
  /** For the placeholders of the language's `run` command. */
  values?: Record<string, string>;
  /** Turns the program into a server of warm runs, if it can be one. */
  serve?(cold: Launchable): Promise<Launchable | undefined>;
  sampler?(cold: Launchable): Promise<Sampler>;
}

/** One file for an online judge. */
export interface Submission {
  code: string | Buffer;
  /** The user's files that went into it. */
  files: string[];
  /** What to judge in its place, if that must be held to the judge's older runtime, and how. */
  asJudged?: { code: string | Buffer; extension: string; note: string };
}

/** All that differs between languages. A source that is at fault is a `CompileError`. */
export interface Adapter {
  build(job: BuildJob): Promise<Build>;
  callsFunctions?(language: Language): boolean;
  bundle?(source: SourceFile, language: Language, settings: BuildSettings): Promise<Submission>;
  searchedPaths?(language: Language, settings: BuildSettings): string[];
}
