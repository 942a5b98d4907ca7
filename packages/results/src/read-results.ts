import { FileError } from '@reef/core/errors';
import { checkVersion, parseAs, readJson } from '@reef/core/json-file';
import type { BenchDocument } from './bench-document.ts';
import type { CheckDocument } from './check-document.ts';
import type { ExplainDocument } from './explain-document.ts';
import { mergeTests } from './merge.ts';
import type { ProfileDocument } from './profile-document.ts';
import {
  benchDocument,
  checkDocument,
  explainDocument,
  profileDocument,
  strengthDocument,
  stressDocument,
  testDocument,
} from './schemas.ts';
import type { StrengthDocument } from './strength-document.ts';
import type { StressDocument } from './stress-document.ts';
import type { TestDocument } from './test-document.ts';

const RESULTS_LIMIT_MB = 256;

export interface Results {
  test?: TestDocument;
  benches: BenchDocument[];
  checks: CheckDocument[];
  stresses: StressDocument[];
  explains: ExplainDocument[];
  strengths: StrengthDocument[];
  profiles: ProfileDocument[];
}

export function noResults(): Results {
  return { benches: [], checks: [], stresses: [], explains: [], strengths: [], profiles: [] };
}

/** Reads the --json output of test and of the other commands that give results, in any mix. */
export async function readResults(paths: string[]): Promise<Results> {
  const tests: TestDocument[] = [];
  const others: Omit<Results, 'test'> = noResults();
  for (const path of paths) {
    const value = Object(await readJson(path, RESULTS_LIMIT_MB));
    checkVersion(value, path, 1);
    if (!['results', 'comparisons', 'solutions', 'mutants', 'outcome', 'functions'].some((key) => key in value)) {
      if (typeof value.error === 'string')
        throw new FileError(path, (name) => `${name} is from a failed run: ${value.error}`);
      throw new FileError(
        path,
        (name) =>
          `${name} is not the output of "reef test --json", nor that of bench, check, stress, explain, profile or strength.`,
      );
    }
    if ('results' in value) tests.push(parseAs(testDocument, value, path));
    if ('comparisons' in value) others.benches.push(parseAs(benchDocument, value, path));
    if ('solutions' in value) others.checks.push(parseAs(checkDocument, value, path));
    if ('mutants' in value) others.strengths.push(parseAs(strengthDocument, value, path));
    if ('functions' in value) others.profiles.push(parseAs(profileDocument, value, path));
    if ('fixes' in value) others.explains.push(parseAs(explainDocument, value, path));
    else if ('outcome' in value) others.stresses.push(parseAs(stressDocument, value, path));
  }
  return { test: tests.length > 0 ? mergeTests(tests) : undefined, ...others };
}

export async function readTestDocument(path: string): Promise<TestDocument> {
  return parseAs(testDocument, await readJson(path, RESULTS_LIMIT_MB), path);
}
