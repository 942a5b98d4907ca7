// What a solver must get, as problem.json says it and as the matrix takes it.
import type { ExpectedScore } from '@reef/results/test-document';
import { REJECTIONS, type Rejection } from '@reef/results/verdict';
import type { Expectation } from './settings.ts';

export interface Expected {
  /** Empty when every case must be AC. */
  expectedRejections: Rejection[];
  /** Set if the input that rejects it need not be among the stored cases. */
  mayPass?: boolean;
  /** What no case may give, although it is expected to fail. */
  forbiddenRejections?: Rejection[];
  expectedScore?: ExpectedScore;
}

export function expectedBy(expectation: Expectation): Expected {
  if (expectation === 'AC') return { expectedRejections: [], mayPass: false };
  if (expectation === 'rejected' || expectation === 'breakable')
    return { expectedRejections: [...REJECTIONS], mayPass: expectation === 'breakable' };
  if (typeof expectation === 'string' || Array.isArray(expectation))
    return { expectedRejections: [expectation].flat(), mayPass: false };
  const [gets, permits] = [expectation.gets, expectation.permits].map((verdicts) => [verdicts ?? []].flat());
  const named = [...gets, ...permits];
  // A score alone does not say how the other groups are lost.
  const allowed =
    named.length === 0 && expectation.permits === undefined && expectation.score !== undefined
      ? [...REJECTIONS]
      : named;
  return {
    expectedRejections: gets.length > 0 ? gets : allowed,
    mayPass: gets.length === 0,
    forbiddenRejections: REJECTIONS.filter((verdict) => !allowed.includes(verdict)),
    expectedScore: expectation.score,
  };
}

/** The inverse: what problem.json must say of the solver. */
export function expectationOf(expected: Expected): Expectation {
  const { expectedRejections: rejections, mayPass, forbiddenRejections: forbidden, expectedScore: score } = expected;
  if (rejections.length === 0) return score === undefined ? 'AC' : { permits: [], score };
  if (forbidden === undefined)
    return mayPass ? 'breakable' : rejections.length === REJECTIONS.length ? 'rejected' : rejections;
  const gets = mayPass ? [] : rejections;
  const permits = REJECTIONS.filter((verdict) => !gets.includes(verdict) && !forbidden.includes(verdict));
  return {
    ...(gets.length > 0 && { gets }),
    ...(permits.length > 0 && { permits }),
    ...(score !== undefined && { score }),
  };
}
