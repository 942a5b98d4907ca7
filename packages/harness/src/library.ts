// The package's main entry. Everything here is released: add to it, and change nothing.
import { resolve } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { isFolder, realPath } from '@reef/core/paths';
import type { BenchDocument } from '@reef/results/bench-document';
import type { CheckDocument } from '@reef/results/check-document';
import type { ListDocument } from '@reef/results/list-document';
import type { StrengthDocument } from '@reef/results/strength-document';
import type { StressDocument } from '@reef/results/stress-document';
import type { TestDocument } from '@reef/results/test-document';
import { Engine } from './engine.ts';
import { checkedOptions } from './option-schemas.ts';
import type {
  BenchOptions,
  CheckOptions,
  ListOptions,
  OpenOptions,
  StrengthOptions,
  StressOptions,
  TestOptions,
} from './options.ts';

export type { Cell } from '@reef/results/test-document';
export type { Verdict } from '@reef/results/verdict';
export type { Progress, ReefEvent, Task } from './events.ts';
export type {
  BenchDocument,
  BenchOptions,
  CheckDocument,
  CheckOptions,
  ListDocument,
  ListOptions,
  OpenOptions,
  StrengthDocument,
  StrengthOptions,
  StressDocument,
  StressOptions,
  TestDocument,
  TestOptions,
};

/**
 * Each method resolves to the document that its command prints with `--json`. A failing solver is a result. Wrong
 * usage rejects with an error named `ReefError`. Calls may overlap.
 */
export interface Reef {
  /** Judges solvers against cases. An abort rejects with an `AbortError`. */
  test(options?: TestOptions): Promise<TestDocument>;
  /** Finds problems with their solvers and cases. An abort rejects with an `AbortError`. */
  list(options?: ListOptions): Promise<ListDocument>;
  /** Looks for the smallest input that breaks a solver. An abort resolves with what is known. */
  stress(options?: StressOptions): Promise<StressDocument>;
  /** Checks solutions against a collection's problems. An abort resolves with what is known. */
  check(options: CheckOptions): Promise<CheckDocument>;
  /** Compares solvers' speed. An abort rejects with an `AbortError`. */
  bench(options?: BenchOptions): Promise<BenchDocument>;
  /** Finds the mistakes that the stored cases would miss. An abort resolves with what is known. */
  strength(options?: StrengthOptions): Promise<StrengthDocument>;
  /** Aborts the calls that are still running, and waits until their programs have ended and their files are gone. */
  close(): Promise<void>;
}

/** Opens an engine for one folder and environment. It prints nothing, and changes nothing about this process. */
export async function openReef(options?: OpenOptions): Promise<Reef> {
  const { cwd = process.cwd(), env = process.env } = checkedOptions('openReef', options);
  if (!isFolder(cwd)) throw new ReefError(`Cannot open Reef in ${resolve(cwd)}: it is not a folder.`);
  const engine = new Engine({ cwd: realPath(cwd), env });
  return {
    test: async (given) => asPrinted(await engine.test(checkedOptions('test', given))),
    list: async (given) => asPrinted(await engine.list(checkedOptions('list', given))),
    stress: async (given) => asPrinted(await engine.stress(checkedOptions('stress', given))),
    check: async (given) => asPrinted(await engine.check(checkedOptions('check', given))),
    bench: async (given) => asPrinted(await engine.bench(checkedOptions('bench', given))),
    strength: async (given) => asPrinted(await engine.strength(checkedOptions('strength', given))),
    close: () => engine.close(),
  };
}

/** Exactly what `--json` gives, so with no field that is present and undefined. */
function asPrinted<Document>(document: Document): Document {
  return JSON.parse(JSON.stringify(document));
}
