// The package's main entry. Everything here is released: add to it, and change nothing.

import { resolve } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { isFolder, realPath } from '@reef/core/paths';
import type { BenchDocument } from '@reef/results/bench-document';
import type { CheckDocument } from '@reef/results/check-document';
import type { ExplainDocument } from '@reef/results/explain-document';
import type { ListDocument } from '@reef/results/list-document';
import type { ProfileDocument } from '@reef/results/profile-document';
import type { StrengthDocument } from '@reef/results/strength-document';
import type { StressDocument } from '@reef/results/stress-document';
import type { TestDocument } from '@reef/results/test-document';
import { Engine } from './engine.ts';
import { checkedOptions, type OptionsOf } from './option-schemas.ts';
import type {
  BenchOptions,
  CheckOptions,
  ExplainOptions,
  ListOptions,
  OpenOptions,
  ProfileOptions,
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
  ExplainDocument,
  ExplainOptions,
  ListDocument,
  ListOptions,
  OpenOptions,
  ProfileDocument,
  ProfileOptions,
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
  /** Finds a failure, and the line that causes it. An abort resolves with what is known. */
  explain(options?: ExplainOptions): Promise<ExplainDocument>;
  /** Finds the lines that take a solver's time. An abort rejects with an `AbortError`. */
  profile(options?: ProfileOptions): Promise<ProfileDocument>;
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
  const call =
    <Name extends Exclude<keyof Reef, 'close'>, Document>(
      name: Name,
      operation: (options: OptionsOf[Name]) => Promise<Document>,
    ) =>
    async (given?: OptionsOf[Name]) => {
      const own = checkedOptions(name, given);
      const { onEvent } = own;
      return copyOf(await operation({ ...own, onEvent: onEvent && ((event) => onEvent(copyOf(event))) }));
    };
  return {
    test: call('test', (own) => engine.test(own)),
    list: call('list', (own) => engine.list(own)),
    stress: call('stress', (own) => engine.stress(own)),
    check: call('check', (own) => engine.check(own)),
    explain: call('explain', (own) => engine.explain(own)),
    profile: call('profile', (own) => engine.profile(own)),
    bench: call('bench', (own) => engine.bench(own)),
    strength: call('strength', (own) => engine.strength(own)),
    close: () => engine.close(),
  };
}

/** The caller's own, to change at will, and exactly what `--json` gives: no field is present and undefined. */
function copyOf<Data>(data: Data): Data {
  return JSON.parse(JSON.stringify(data));
}
