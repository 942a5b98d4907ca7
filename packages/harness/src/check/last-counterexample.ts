import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { CacheEntry } from '@reef/core/cache/cache';
import { hashOf } from '@reef/core/hash';
import { readBytes } from '@reef/core/read-file';
import type { Problem } from '@reef/problem/problem';
import { inputBytes, inputText } from '../inputs/input-text.ts';
import { passOverBrokenParts } from '../stress/broken-parts.ts';
import type { Found } from '../stress/search.ts';
import { canSearch, type SearchSetup } from '../stress/search-setup.ts';
import type { StressResult } from '../stress/stress.ts';

const INPUT_NAME = 'input';

interface Facts {
  inputHash: string;
  /** Where the search first came upon it. */
  origin: string;
  isOwn?: boolean;
}

/** The input on which a solution's file last failed, whatever the file held then. */
export class LastCounterexample {
  private readonly problem: Problem;
  private readonly recipe: string;
  private entry?: CacheEntry<Facts>;
  private hasFailedAgain = false;

  /** `problemState` changes with the problem's files. Where nothing can validate an input, it holds only until then. */
  constructor(problem: Problem, file: string, problemState: string) {
    const canValidate = problem.validators.length > 0 || problem.descriptionPath !== undefined;
    this.problem = problem;
    this.recipe = hashOf('last counterexample', file, problem.folder, canValidate ? '' : problemState);
    this.entry = problem.workspace.sharedCache.find(this.recipe);
  }

  get inputHash(): string | undefined {
    return this.entry?.facts.inputHash;
  }

  /** The failure from fresh processes, if the input is still valid and still fails. A search reports a broken problem. */
  async retry(setup: SearchSetup): Promise<Found | undefined> {
    const { entry } = this;
    const found = entry && (await failureOn(entry, setup).catch(passOverBrokenParts));
    this.hasFailedAgain = found !== undefined;
    return found;
  }

  /** A pass leaves the last one in place, so that a later edit is tried on it too. */
  async keep({ found, notes }: StressResult): Promise<void> {
    // A stored case has its own answer, rules and caveats, and is tried before the search in any case.
    if (found === undefined || found.storedAs || notes.some(({ kind }) => kind === 'stored-case-inferred')) return;
    // Nothing could validate an inferred input later, so the one that it was shrunk from stands for it.
    const input = inputBytes((found.smallest.isInferred ? found.first : found.smallest).input);
    const origin = this.hasFailedAgain && this.entry ? this.entry.facts.origin : found.origin;
    const cache = this.problem.workspace.sharedCache;
    cache.forget(this.recipe);
    this.entry = await cache.entry(this.recipe, async (draft) => {
      writeFileSync(join(draft, INPUT_NAME), input);
      return { facts: { inputHash: hashOf(input), origin, isOwn: found.first.isOwn } };
    });
  }
}

async function failureOn({ folder, facts }: CacheEntry<Facts>, setup: SearchSetup): Promise<Found | undefined> {
  const { probe, inputs } = setup;
  if (!canSearch(setup)) return undefined;
  const input = inputText(readBytes(join(folder, INPUT_NAME), Number.POSITIVE_INFINITY));
  const failure = (await inputs.whyInvalid(input)) === undefined ? await probe.confirm(input) : undefined;
  if (failure === undefined) return undefined;
  return {
    failure: { ...failure, isOwn: facts.isOwn },
    origin: `the last counterexample, which came from ${facts.origin}`,
  };
}
