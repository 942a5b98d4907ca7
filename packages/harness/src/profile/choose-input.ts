import { statSync } from 'node:fs';
import { join } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { checkedSize } from '@reef/core/read-file';
import { writeScratchFile } from '@reef/core/scratch';
import { counted } from '@reef/core/units';
import type { Case, CaseSpec } from '@reef/problem/case-spec';
import { isStarterSpec } from '@reef/problem/cases';
import { cleanFile } from '@reef/problem/clean-text';
import type { Problem } from '@reef/problem/problem';
import { timeOf } from '@reef/runner/run';
import { Answers } from '../cases/answers.ts';
import { inputBytes } from '../inputs/input-text.ts';
import { Inputs } from '../inputs/inputs.ts';
import type { BuiltSolver } from '../judge/built-solver.ts';
import { HELPER_LIMITS } from '../judge/limits.ts';
import { chooseCases } from '../judge/plan.ts';
import type { Session } from '../judge/session.ts';
import type { ProfileOptions } from '../options.ts';
import { passOverBrokenParts } from '../stress/broken-parts.ts';

/** A run that takes this long is slow enough, whatever the other cases take. */
const SLOW_MS = 1500;
/** A stored case that is quicker than this is likely a sample, which shows little but the start-up. */
const QUICK_MS = 300;
/** The largest cases are timed first, for about this long. */
const TIMING_MS = 5000;

interface Timed extends Case {
  ms: number;
}

/** The input that the options name, or else the slowest that Reef finds. Its name is a phrase, such as "the case big". */
export async function chooseInput(
  session: Session,
  problem: Problem,
  built: BuiltSolver,
  options: ProfileOptions,
): Promise<Case> {
  const answers = new Answers(session, problem);
  const withoutAnswers = (specs: CaseSpec[]) => answers.casesFor(specs.map((spec) => ({ ...spec, answer: undefined })));
  if (options.input !== undefined) {
    const inputPath = session.context.resolve(options.input);
    checkedSize(inputPath, HELPER_LIMITS.outputMb);
    return { name: options.input, inputPath };
  }
  const specs =
    options.case === undefined
      ? problem.cases().cases.filter((spec) => !isStarterSpec(spec))
      : chooseCases(problem, { cases: [options.case] }).cases;
  const stored = (await withoutAnswers(specs)).map((one) => ({ ...one, name: `the case ${one.name}` }));
  if (options.case !== undefined && stored.length === 1) return stored[0];

  const slowest = await slowestOf(session, built, stored);
  if (slowest && (slowest.ms >= QUICK_MS || options.case !== undefined)) return slowest;
  if (slowest === undefined) return largestGenerated(session, problem);
  const generated = await largestGenerated(session, problem).catch(passOverBrokenParts);
  const timed = generated && (await slowestOf(session, built, [generated]));
  return timed && timed.ms > 2 * slowest.ms ? timed : slowest;
}

async function slowestOf({ runner, context }: Session, built: BuiltSolver, cases: Case[]): Promise<Timed | undefined> {
  const limits = { ...built.limits, timeMs: SLOW_MS };
  const stdoutPath = join(context.scratch.folder(), 'output');
  const end = performance.now() + TIMING_MS;
  const bySize = cases
    .map((one) => ({ ...one, bytes: statSync(one.inputPath).size }))
    .sort((a, b) => b.bytes - a.bytes);
  let slowest: Timed | undefined;
  for (const one of bySize) {
    const stdinPath = cleanFile(one.inputPath, `${stdoutPath}.in`).path;
    const run = await runner.run({ program: built.program, args: one.rules?.args, limits, stdinPath, stdoutPath });
    const ms = timeOf(run);
    if (slowest === undefined || ms > slowest.ms) slowest = { ...one, ms };
    if (ms >= SLOW_MS || performance.now() > end) break;
  }
  return slowest;
}

async function largestGenerated(session: Session, problem: Problem): Promise<Case> {
  const inputs = await Inputs.open(session, problem);
  try {
    await inputs.learn({ fromSamples: false });
    if (inputs.generatorNames.length === 0)
      throw new ReefError(`${problem.id} has no case and no generator. Name an input with --input.`);
    const generator = inputs.generatorNames.find((name) => !inputs.isProgram(name)) ?? inputs.generatorNames[0];
    const size = inputs.isProgram(generator) ? undefined : inputs.largestSize;
    const bytes = inputBytes(await inputs.generateValid({ generator, seed: 1, size, exact: true }));
    const inputPath = join(session.context.scratch.folder(), 'input');
    writeScratchFile(inputPath, bytes);
    const kind = size === undefined ? 'an input' : 'an input of the largest size';
    return { name: `${kind} from the generator "${generator}" (${counted(bytes.length, 'byte')})`, inputPath };
  } finally {
    inputs.close();
  }
}
