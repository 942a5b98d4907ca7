import { formatMs } from '@reef/core/units';
import { readCleanBytes } from '@reef/problem/clean-text';
import type { Problem } from '@reef/problem/problem';
import type { FileSolver } from '@reef/problem/solvers';
import { REJECTIONS } from '@reef/results/verdict';
import { Answers } from '../cases/answers.ts';
import { inputText } from '../inputs/input-text.ts';
import { limitsFor } from '../judge/limits.ts';
import type { SearchSetup } from './search-setup.ts';

/** A limit should leave accepted solvers this much room, and be this far below the solvers that are too slow. */
const ROOM = 1.5;

/** What time limit parts the problem's accepted solvers from its too-slow ones, on the stored cases and one more input. */
export async function suggestTimeLimit(
  { session, probe }: SearchSetup,
  problem: Problem,
  input: string,
): Promise<string | undefined> {
  const isTooSlow = ({ expectedRejections: expected, mayPass }: FileSolver) =>
    !mayPass && expected.includes('TLE') && expected.length < REJECTIONS.length;
  const [accepted, slow] = [
    problem.solvers.filter(({ expectedRejections }) => expectedRejections.length === 0),
    problem.solvers.filter(isTooSlow),
  ];
  if (accepted.length === 0 || slow.length === 0) return undefined;
  const answers = new Answers(session, problem);
  const texts = [input];
  for (const spec of problem.cases().cases) texts.push(inputText(readCleanBytes(await answers.inputPathOf(spec))));
  const largest = [
    input,
    ...texts
      .slice(1)
      .sort((a, b) => b.length - a.length)
      .slice(0, 5),
  ];
  const worstOf = async (solver: FileSolver) => {
    const { program, limits } = await session.buildSolver(problem, solver);
    const { timeFactor = 1, extraMs = 0 } =
      limits.timeMs === limitsFor(problem, undefined).timeMs ? {} : (program.language?.allowance ?? {});
    let worstMs = 0;
    for (const text of largest) {
      const { run, verdict } = await probe.runOnce({ program, limits: { ...limits, timeMs: 2 * limits.timeMs } }, text);
      worstMs = Math.max(worstMs, run?.cpuMs ?? run?.wallMs ?? 0);
      if (verdict === 'TLE') break;
    }
    return { name: solver.name, ms: Math.max(0, worstMs - extraMs) / timeFactor };
  };
  const times = [];
  for (const solver of [...accepted, ...slow]) times.push(await worstOf(solver));
  const [slowestRight] = times.slice(0, accepted.length).sort((a, b) => b.ms - a.ms);
  const [quickestSlow] = times.slice(accepted.length).sort((a, b) => a.ms - b.ms);
  const facts = `${slowestRight.name} takes ${formatMs(slowestRight.ms)}, and ${quickestSlow.name} at least ${formatMs(quickestSlow.ms)}`;
  if (quickestSlow.ms < ROOM * ROOM * Math.max(1, slowestRight.ms))
    return `No time limit separates the accepted solvers from the slow ones: ${facts}.`;
  const limitMs = Number(Math.sqrt(Math.max(1, slowestRight.ms) * quickestSlow.ms).toPrecision(2));
  return `A time limit of ${Math.ceil(limitMs)} ms separates the accepted solvers from the slow ones: ${facts}.`;
}
