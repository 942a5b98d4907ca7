import { counted, withCommas } from '@reef/core/units';
import type { CoverageRecord, StressDocument } from './stress-document.ts';

/** A change of one line, with the inputs that it was confirmed on. */
export interface FixRecord extends CoverageRecord {
  file: string;
  line: number;
  before: string;
  /** Absent with `--hint`. */
  after?: string;
  /** With no reference, or nothing to generate inputs, only the stored cases can confirm a fix. */
  confirmedBy: 'search' | 'stored-cases';
  /** The reference's name, if no second one and no stored answer confirms the failure that this mends. */
  soleReference?: string;
}

export const SUSPECT_KINDS = [
  'crash',
  'check',
  'lasting-state',
  'wrong-print',
  'failing-only',
  'right-but-slow',
] as const;

export interface SuspectRecord {
  file: string;
  line: number;
  kind: (typeof SUSPECT_KINDS)[number];
  reason: string;
  /** The line's text. */
  source: string;
}

export interface ExplainDocument extends StressDocument {
  /** Best first. */
  fixes: FixRecord[];
  suspects: SuspectRecord[];
  /** How many edits were tried, of how many, and how many could be neither confirmed nor refuted. */
  edits?: { tried: number; total: number; unconfirmed: number };
}

/** Something that is certain about one line. */
export type Finding =
  | { kind: 'crash' | 'check'; what: string }
  | { kind: 'lasting-state'; tests: number }
  | { kind: 'wrong-print'; actual: string; expected?: string }
  | { kind: 'failing-only'; failing: number; passing: number }
  | { kind: 'right-but-slow' };

export function findingText(finding: Finding): string {
  const quoted = (token: string) => JSON.stringify(token.slice(0, 40));
  switch (finding.kind) {
    case 'crash':
      return `It crashes here: ${finding.what}`;
    case 'check':
      return `Run-time checks stop it here: ${finding.what}`;
    case 'lasting-state':
      return `Each of the input's ${finding.tests} tests gets the right output when it is alone. So something that one round of this loop leaves behind changes a later round.`;
    case 'wrong-print':
      return `This prints the first wrong token, ${quoted(finding.actual)}, where the answer has ${finding.expected === undefined ? 'nothing more' : quoted(finding.expected)}.`;
    case 'failing-only':
      return `This line runs on ${finding.failing === 1 ? 'the failing input' : `${finding.failing} failing inputs`}, and on none of ${counted(finding.passing, 'passing input')}.`;
    case 'right-but-slow':
      return 'A small change here makes it right on the small inputs that were tried, but it then breaks a limit on a large one.';
  }
}

/** Completes "With this change, ...". */
export function confirmationText({
  confirmedBy,
  distinctRuns,
  storedRuns,
  largestTried,
  largestInputBytes,
  reachedLargest,
}: FixRecord): string {
  if (confirmedBy === 'stored-cases')
    return `it passes ${counted(storedRuns, 'stored case')}. With no reference or too few generated inputs, nothing else could confirm it, so it may be wrong on other inputs.`;
  const extent = largestTried
    ? `${largestTried.name} = ${withCommas(largestTried.value)}`
    : counted(largestInputBytes, 'byte');
  return `it agrees with the reference on ${counted(Math.max(distinctRuns, storedRuns), 'input')}, ${reachedLargest ? '' : 'but only '}up to ${extent}.`;
}

export function noFixText({
  edits = { tried: 0, total: 0, unconfirmed: 0 },
  interruptedIn,
  suspects,
}: ExplainDocument): string {
  const { tried, total, unconfirmed } = edits;
  const remedy = interruptedIn ? ' The search was interrupted.' : ' Raise --seconds to try the rest.';
  let finding = `None of ${counted(total, 'small edit')} fixes it.`;
  if (tried < total)
    finding = `No fix was found among the ${withCommas(tried)} likeliest of ${counted(total, 'small edit')}.${remedy}`;
  else if (unconfirmed > 0)
    finding = `No fix was confirmed. ${counted(unconfirmed, 'small edit')} of ${withCommas(total)} passed the known inputs, but a search could not check ${unconfirmed === 1 ? 'it' : 'them'}. Run "reef stress" on the reference to see whether the problem's programs work.`;
  return suspects.length > 0 ? `${finding} This much is certain:` : finding;
}
