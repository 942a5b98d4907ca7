export const VERDICTS = ['AC', 'WA', 'PE', 'TLE', 'MLE', 'OLE', 'RE', 'CE', 'UNCHECKED', 'FAIL'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** The verdicts with which a case rejects a solver. */
export const REJECTIONS = ['WA', 'PE', 'TLE', 'MLE', 'OLE', 'RE'] as const;
export type Rejection = (typeof REJECTIONS)[number];

export function isRejection(verdict: Verdict): verdict is Rejection {
  return (REJECTIONS as readonly Verdict[]).includes(verdict);
}

/** Whether the verdict rests on the expected answer. */
export function isWrongOutput(verdict: Verdict): boolean {
  return verdict === 'WA' || verdict === 'PE';
}

export function isOverLimit(verdict: Verdict): boolean {
  return verdict === 'TLE' || verdict === 'MLE';
}

/** Many judges have only these three rejections, and count the others as one of them. */
export const COARSE_VERDICTS: Record<'WA' | 'RE' | 'TLE', Rejection[]> = {
  WA: ['WA', 'PE', 'OLE'],
  RE: ['RE', 'MLE'],
  TLE: ['TLE'],
};
