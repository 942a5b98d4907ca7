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
import type { Recording } from './recording.ts';

const FRAME_TEXT_MB = 32;
const HOW_TO_EMIT = `To emit a frame, add a line where the board is ready:
  Python:           # reef frame: "round {r}", board
  Java, C++:        // reef frame: "round {r}", board
  C, fixed arrays:  // reef frame: "round {r}", board[0..<n][0..<m]
  TypeScript, JS:   frame(label, board), from "@reef/harness/replay"
  Other languages:  print "#frame LABEL", the rows and "#end" to standard error`;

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
  const silent = recordings.filter(({ frames }) => frames.length === 0);
  if (silent.length > 0) notes.push(HOW_TO_EMIT);
  if (silent.length === recordings.length) throw new ReefError(notes.join('\n'));
  const [first, second] = recordings.map(({ stdoutPath }) => stdoutPath);
  const mismatch =
    second === undefined
      ? undefined
      : withFileSource(first, (a) => withFileSource(second, (b) => compare(a, b, { mode: 'lines' })));
  const alignment = align(recordings, looks, {
    leadSide: Math.max(
      0,
      request.solvers.findIndex((solver) => solver.kind === 'file' && problem.references.includes(solver)),
    ),
    disagree: Boolean(mismatch) || recordings.some(({ ending }) => ending === 'failed'),
  });
  return {
    title: visibleLine([problem.id, problem.settings.title, `on ${request.inputName}`].filter(Boolean).join(' ')),
    solvers: recordings.map(({ name, output }) => ({ name: visibleLine(name), output })),
    looks: looks.all,
    ...alignment,
    outputsDifferAt: mismatch && (mismatch.actual.mark || 1),
    notes,
  };
}

async function record(session: Session, problem: Problem, solver: Solver, { input, maxFrames }: ReplayRequest) {
  const { name } = solver;
  const built = await session
    .buildProgram(problem, solver, { keepFrames: true })
    .catch(rethrowAsReefError(`${name} does not compile for a replay, where frames are code:`));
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
      `${name} reached the limit of ${maxFrames} frames, so its later ones are left out. --max-frames raises the limit.`,
    );
  else if (tooLong)
    notes.push(`${name} reached the limit of ${FRAME_TEXT_MB} MB of frames, so its later ones are left out.`);
  if (frames.length === 0) notes.push(`${name} emitted no frames.`);
  if (!succeeded(run)) {
    const lastEnd = run.stderr.lastIndexOf('#end\n');
    const lastWords = stderrOf(program, run.stderr.subarray(lastEnd < 0 ? 0 : lastEnd + 5).subarray(-4096), 10);
    notes.push(`${name} ${describeEnding(run, limits)}.\n${lastWords}`.trim());
  }
  // Printing frames is slow, so a run that broke a limit here might not have broken it when judged.
  const ending: Recording['ending'] = capped || tooLong || run.exceeded ? 'cut' : succeeded(run) ? 'whole' : 'failed';
  return { name, frames, ending, notes, stdoutPath, output: previewFile(stdoutPath, 6).trimEnd() };
}
