import { mkdirSync, rmSync } from 'node:fs';
import { join, sep } from 'node:path';
import { isFile } from '@reef/core/paths';
import { readRange } from '@reef/core/read-file';
import { previewFile } from '@reef/core/shorten';
import type { Program } from '@reef/languages/program';
import { stderrOf } from '@reef/languages/program';
import type { CaseRules } from '@reef/problem/case-spec';
import type { Helper } from '@reef/problem/problem';
import type { Verdict } from '@reef/results/verdict';
import { DENIAL_NOTE } from '@reef/runner/confinement';
import { describeEnding, type Limits, type Run } from '@reef/runner/run';
import { broken, type Outcome } from './outcome.ts';

export interface BuiltHelper extends Helper {
  program: Program;
  /** Its file, as the user should see it. */
  name: string;
}

const KATTIS_CODES: Record<number, Verdict> = { 42: 'AC', 43: 'WA' };
// testlib ends with 4 for extra output, and with 8 for output that ends too soon.
const TESTLIB_CODES: Record<number, Verdict> = { 0: 'AC', 1: 'WA', 2: 'PE', 4: 'PE', 8: 'PE' };

/** An empty folder for a Kattis program's messages, spelled as the protocol wants it. */
export function freshFeedbackFolder(runFolder: string): string {
  const folder = join(runFolder, 'feedback');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  return folder + sep;
}

/** Whether the program's runtime reported an uncaught error, whatever the exit code says. */
export function crashed(program: Program, run: Run): boolean {
  return (
    run.ending.kind === 'exit' &&
    run.ending.code === 1 &&
    (program.language?.crashSign?.test(run.stderr.toString()) ?? false)
  );
}

/** testlib's ways to give points. `_pc(N)` ends with N, which may be 0, so only its message tells. */
export function isPartial({ ending, stderr }: Run): boolean {
  const said = stderr.toString();
  return (
    /^partially correct \(-?\d+\)/m.test(said) || (ending.kind === 'exit' && ending.code === 7 && /^points/m.test(said))
  );
}

/** What a checker or an interactor decided. Any ending that its protocol does not define is FAIL. */
export function decisionOf(helper: BuiltHelper, run: Run, limits: Limits, feedback: string): Outcome {
  const codes = helper.protocol === 'testlib' ? TESTLIB_CODES : KATTIS_CODES;
  const code =
    run.exceeded === null && run.ending.kind === 'exit' && !crashed(helper.program, run) ? run.ending.code : undefined;
  const verdict = code === undefined ? undefined : helper.protocol === 'testlib' && isPartial(run) ? 'WA' : codes[code];
  if (verdict === 'AC') return helper.protocol === 'kattis' ? acceptance(helper, feedback) : { verdict };
  const note = join(feedback, 'judgemessage.txt');
  const said = isFile(note) ? previewFile(note, 8) : stderrOf(helper.program, run.stderr, 12);
  const { name } = helper;
  const caveat = run.denial ? `\n${name}: ${DENIAL_NOTE}` : '';
  const message = `${said ? `${name} says: ${said}` : `${name} rejected the output`}${caveat}`;
  if (verdict && run.denial !== 'shown') return { verdict, detail: { message } };
  return broken(`${name} broke: it ${describeEnding(run, limits)}\n${said}`.trim());
}

/** A Kattis program may write what the output is worth. */
function acceptance({ name }: BuiltHelper, feedback: string): Outcome {
  const [points, share] = ['score.txt', 'score_multiplier.txt'].map((file) =>
    isFile(join(feedback, file))
      ? Number(String(readRange(join(feedback, file), 0, 100)).trim() || Number.NaN)
      : undefined,
  );
  if (points === undefined && share === undefined) return { verdict: 'AC' };
  if (share === undefined && Number.isFinite(points)) return { verdict: 'AC', award: { points: points as number } };
  if (points === undefined && share !== undefined && share >= 0 && share <= 1)
    return { verdict: 'AC', award: { share } };
  return broken(
    `${name} broke: it must write either a number to score.txt, or one from 0 to 1 to score_multiplier.txt.`,
  );
}

/** The checker or interactor with the arguments that a case gives it. */
export function withArgs(helper: BuiltHelper, { checkerArgs = helper.args }: CaseRules): BuiltHelper {
  return { ...helper, args: checkerArgs };
}
