import { rmSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { ReefError } from '@reef/core/errors';
import { hashOfFile } from '@reef/core/hash';
import { type Program, stderrOf } from '@reef/languages/program';
import type { CaseSpec, MadeInput, Planned } from '@reef/problem/case-spec';
import type { Problem } from '@reef/problem/problem';
import { describeEnding, succeeded } from '@reef/runner/run';
import { inputBytes } from '../inputs/input-text.ts';
import { Inputs } from '../inputs/inputs.ts';
import { HELPER_LIMITS } from '../judge/limits.ts';
import type { Session } from '../judge/session.ts';
import { requireHash } from './require-hash.ts';

/** Writes the input to `path`. Another machine must be able to make the same case, so a planned one with no hash is made twice. */
export async function writeInput(
  session: Session,
  problem: Problem,
  spec: CaseSpec & { input: MadeInput },
  program: Program,
  path: string,
): Promise<void> {
  const { input, sha256 } = spec;
  const { source, planned = { args: [] } } = input;
  const file = session.context.show(source.path);
  const write = (target: string) =>
    'args' in planned
      ? print(session, program, file, planned.args, target)
      : generate(session, problem, planned, target);
  await write(path);
  await requireHash(session.context, spec, 'input', path);
  if (input.planned === undefined || sha256?.input !== undefined) return;
  const again = `${path}.again`;
  await write(again);
  const [first, second] = await Promise.all([path, again].map(hashOfFile));
  rmSync(again);
  if (first === second) return;
  const given = 'args' in planned ? `the arguments ${JSON.stringify(planned.args)}` : `the seed ${planned.seed}`;
  throw new ReefError(`${file} made two different inputs for ${given}. All of its random numbers must come from that.`);
}

async function print({ runner }: Session, program: Program, file: string, args: string[], stdoutPath: string) {
  const run = await runner.run({ program, limits: HELPER_LIMITS, args, stdinPath: devNull, stdoutPath });
  if (!succeeded(run))
    throw new ReefError(`${file} ${describeEnding(run, HELPER_LIMITS)}\n${stderrOf(program, run.stderr, 8)}`.trim());
}

async function generate(
  session: Session,
  problem: Problem,
  { generator, size, seed }: Exclude<Planned, { args: string[] }>,
  path: string,
) {
  const inputs = await Inputs.open(session, { ...problem, generators: [] });
  try {
    const largest = inputs.largestSize as number;
    const recipe = {
      generator: inputs.chooseGenerator(generator),
      seed,
      size: size === 'max' ? largest : Math.min(size, largest),
    };
    writeFileSync(path, inputBytes(await inputs.generate(recipe)));
  } finally {
    inputs.close();
  }
}
