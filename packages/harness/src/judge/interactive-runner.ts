import { writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { MB } from '@reef/core/read-file';
import type { Program } from '@reef/languages/program';
import type { Helper, Problem } from '@reef/problem/problem';
import { isRejection } from '@reef/results/verdict';
import { allowing } from '@reef/runner/confinement';
import { type Limits, type PipedRun, type Runner, wallLimitMs } from '@reef/runner/run';
import { type CaseRunner, helperFiles } from './case-runner.ts';
import { type CaseFiles, runChecker } from './checker.ts';
import { type BuiltHelper, decisionOf, freshFeedbackFolder, withArgs } from './helper-protocol.ts';
import { buildHelper } from './helper-self-test.ts';
import { HELPER_LIMITS } from './limits.ts';
import { broken, failureOf, type Outcome } from './outcome.ts';
import type { Session } from './session.ts';
import { Transcript } from './transcript.ts';

const GRACE_MS = 200;

/** Runs a solver against the problem's interactor. A checker, if there is one, then reads what the interactor wrote. */
export async function openInteractiveRunner(session: Session, problem: Problem): Promise<CaseRunner> {
  const [interactor, checker] = await Promise.all([
    buildHelper(session, problem, problem.interactor as Helper, 'interactor'),
    problem.checker && buildHelper(session, problem, problem.checker, 'checker'),
  ]);
  return {
    helpers: [interactor, checker].flatMap((helper) => helper?.program ?? []),
    async run({ program, limits }, prepared) {
      const { rules, runFolder } = prepared;
      const files = helperFiles(prepared);
      const outcome = await interact(session.runner, {
        solver: program,
        args: rules.args,
        limits,
        interactor: withArgs(interactor, rules),
        files,
        runFolder,
      });
      if (outcome.verdict !== 'AC' || checker === undefined) return outcome;
      return { ...(await runChecker(session.runner, checker, files, runFolder)), run: outcome.run };
    },
  };
}

interface Dialogue {
  solver: Program;
  args?: string[];
  limits: Limits;
  interactor: BuiltHelper;
  /** A testlib interactor writes its own result to `actual`. */
  files: CaseFiles;
  runFolder: string;
}

/** Runs a solver against an interactor. Whichever of them goes wrong first decides the verdict. */
async function interact(
  runner: Runner,
  { solver, args, limits, interactor, files, runFolder }: Dialogue,
): Promise<Outcome> {
  const feedback = freshFeedbackFolder(runFolder);
  writeFileSync(files.actual, '');
  const rest = interactor.protocol === 'testlib' ? [files.actual, files.expected] : [files.expected, feedback];
  const judgeLimits = { ...HELPER_LIMITS, timeMs: HELPER_LIMITS.timeMs + wallLimitMs(limits) };
  const judge = await runner.start({
    program: allowing(interactor.program, { reads: [files.input, files.expected], writes: [files.actual, feedback] }),
    args: [files.input, ...rest, ...interactor.args],
    limits: judgeLimits,
  });
  const player = await runner.start({ program: solver, args, limits }).catch((error) => {
    judge.stop();
    throw error;
  });
  const transcript = new Transcript();
  const playerFlooded = relay(player, judge, limits, (bytes) => transcript.add('solver', bytes));
  const judgeFlooded = relay(judge, player, limits, (bytes) => transcript.add('judge', bytes));
  const decided = judge.done.then((run) => decisionOf(interactor, run, judgeLimits, feedback));
  try {
    const first = await Promise.race([decided, player.done.then(() => undefined)]);
    if (first && first.verdict !== 'AC') player.stop();
    const run = await player.done;
    // With the solver gone, the interactor has nothing left to wait for.
    const patience = setTimeout(judge.stop, run.exceeded === 'wall' ? wallLimitMs(limits) : HELPER_LIMITS.timeMs);
    const decision = await decided.finally(() => clearTimeout(patience));
    const judgeHung = (await judge.done).ending.kind === 'stopped';
    const failure = failureOf(playerFlooded() ? { ...run, exceeded: 'output' } : run, limits);
    let outcome = failure ?? decision;
    if (judgeFlooded()) outcome = broken(`The interactor wrote more than ${limits.outputMb} MB.`);
    else if (judgeHung && (!failure || run.exceeded === 'wall'))
      outcome = broken('The interactor did not end when its input did.');
    else if (first && first.verdict !== 'AC' && !(isRejection(first.verdict) && (run.exceeded || playerFlooded())))
      outcome = first;
    const hint = outcome === failure && run.exceeded === 'wall' ? '. Does it flush after each line?' : '';
    const detail = outcome.detail && { message: outcome.detail.message + hint, transcript: transcript.toString() };
    return { verdict: outcome.verdict, award: outcome.award, detail, run };
  } finally {
    for (const side of [player, judge]) side.stop();
  }
}

/**
 * Passes one side's output to the other. It never makes the writer wait, so full pipes cannot deadlock the two. The end
 * of the output is passed on only once that side's result is known (or it has only closed its output), so that the side
 * that ends in reaction is never taken for the first. Returns whether the side passed the output limit.
 */
function relay(from: PipedRun, to: PipedRun, { outputMb }: Limits, onBytes: (bytes: Buffer) => void): () => boolean {
  let total = 0;
  from.stdout.on('data', (bytes: Buffer) => {
    total += bytes.length;
    if (total > outputMb * MB) return from.stop();
    onBytes(bytes);
    if (to.stdin.writable) to.stdin.write(bytes);
  });
  from.stdout.on('close', async () => {
    await Promise.race([from.done.catch(() => {}), sleep(GRACE_MS, undefined, { ref: false })]);
    setImmediate(() => to.stdin.end());
  });
  return () => total > outputMb * MB;
}
