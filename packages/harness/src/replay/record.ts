import { join } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { MB } from '@reef/core/read-file';
import { writeScratchFile } from '@reef/core/scratch';
import { previewFile } from '@reef/core/shorten';
import { visible, visibleLine } from '@reef/core/visible';
import { rethrowAsReefError, stderrOf } from '@reef/languages/program';
import type { Problem } from '@reef/problem/problem';
import type { Solver } from '@reef/problem/solvers';
import type { Replay } from '@reef/results/replay-document';
import { describeEnding, succeeded } from '@reef/runner/run';
import { withFileSource } from '../compare/byte-source.ts';
import { compare } from '../compare/compare-text.ts';
import { limitsFor } from '../judge/limits.ts';
import { runModeOf } from '../judge/run-mode.ts';
import type { Session } from '../judge/session.ts';
import { align } from './align.ts';
import { Looks } from './looks.ts';
import { parseFrames } from './parse-frames.ts';

const FRAME_TEXT_MB = 32;

export interface ReplayRequest {
  solvers: Solver[];
  input: Buffer;
  inputName: string;
  maxFrames: number;
}

/** Runs one or two solvers with their frames turned on, and lines the frames up. */
export async function recordReplay(session: Session, problem: Problem, request: ReplayRequest): Promise<Replay> {
  const mode = runModeOf(problem);
  if (!mode.runsAlone)
    throw new ReefError(
      `${problem.id} is ${mode.name}, and cannot be replayed. "reef test" shows the transcript of a failure.`,
    );
  const looks = new Looks(problem.settings.cells, session.context.show(join(problem.folder, 'problem.json')));
  const recordings = await Promise.all(request.solvers.map((solver) => record(session, problem, solver, request)));
  const notes = recordings.flatMap((recording) => recording.notes).map(visible);
  if (recordings.every(({ frames }) => frames.length === 0)) {
    const advice =
      'Call frame(label, grid) from "@reef/harness/replay", or print "#frame LABEL", the rows and "#end" to standard error.';
    throw new ReefError([...notes, advice].join('\n'));
  }
  const steps = align(
    recordings.map(({ frames }) => frames),
    looks,
  );
  const lastShared = steps.findLastIndex(({ pictures }) => pictures.every(Boolean));
  const [first, second] = recordings.map(({ stdoutPath }) => stdoutPath);
  const mismatch =
    second === undefined
      ? undefined
      : withFileSource(first, (a) => withFileSource(second, (b) => compare(a, b, { mode: 'lines' })));
  return {
    title: visibleLine([problem.id, problem.settings.title, `on ${request.inputName}`].filter(Boolean).join(' ')),
    solvers: recordings.map(({ name, output }) => ({ name: visibleLine(name), output })),
    looks: looks.all,
    steps,
    firstDifference: steps.findIndex(({ differs }) => differs),
    firstAfterStop: lastShared >= 0 && lastShared < steps.length - 1 ? lastShared + 1 : -1,
    outputsDifferAt: mismatch && (mismatch.actual.mark || 1),
    notes,
  };
}

async function record(session: Session, problem: Problem, solver: Solver, { input, maxFrames }: ReplayRequest) {
  const { name } = solver;
  const built = await session
    .buildProgram(problem, solver, { keepFrames: true })
    .catch(rethrowAsReefError(`${name} does not compile:`));
  const program = { ...built, env: { ...built.env, REEF_REPLAY: '1' } };
  const judged = limitsFor(problem, program.language);
  // Printing frames takes time and memory that the problem's limits do not allow for.
  const limits = { ...judged, timeMs: 3 * judged.timeMs + 7000, memoryMb: judged.memoryMb + 1024 };
  const folder = session.context.scratch.folder();
  const [stdinPath, stdoutPath] = [join(folder, 'input'), join(folder, 'output')];
  writeScratchFile(stdinPath, input);
  const run = await session.runner.run({ program, limits, stdinPath, stdoutPath, stderrBytes: FRAME_TEXT_MB * MB });
  const tooLong = run.stderr.length > FRAME_TEXT_MB * MB;
  const { frames, capped } = parseFrames(run.stderr.toString('utf8', 0, FRAME_TEXT_MB * MB), maxFrames);
  const notes: string[] = [];
  // The last frame of a run that was cut off may be half written, which would show as a difference.
  if (!capped && (tooLong || (run.exceeded && !/#end\s*$/.test(run.stderr.subarray(-16).toString())))) frames.pop();
  if (capped)
    notes.push(
      `${name} reached the cap of ${maxFrames} frames, so its later ones are left out. --max-frames raises the cap.`,
    );
  else if (tooLong)
    notes.push(`${name} reached the cap of ${FRAME_TEXT_MB} MB of frames, so its later ones are left out.`);
  if (frames.length === 0) notes.push(`${name} emitted no frames.`);
  if (!succeeded(run)) {
    const lastEnd = run.stderr.lastIndexOf('#end\n');
    const lastWords = stderrOf(program, run.stderr.subarray(lastEnd < 0 ? 0 : lastEnd + 5).subarray(-4096), 10);
    notes.push(`${name} ${describeEnding(run, limits)}.\n${lastWords}`.trim());
  }
  return { name, frames, notes, stdoutPath, output: previewFile(stdoutPath, 6).trimEnd() };
}
