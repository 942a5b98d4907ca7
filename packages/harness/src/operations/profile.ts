import { ReefError } from '@reef/core/errors';
import { rethrowAsReefError, stderrOf } from '@reef/languages/program';
import { withOverrides } from '@reef/problem/overrides';
import type { Problem } from '@reef/problem/problem';
import type { Solver } from '@reef/problem/solvers';
import { type ProfileDocument, shareText } from '@reef/results/profile-document';
import { describeEnding, succeeded, timeOf } from '@reef/runner/run';
import { DEFAULTS } from '../defaults.ts';
import { isParsed, PARSED_LANGUAGES } from '../edits/syntax.ts';
import type { BuiltSolver } from '../judge/built-solver.ts';
import { limitsFor } from '../judge/limits.ts';
import { loadProblemToJudge } from '../judge/measured-time-limit.ts';
import { chosenSolver } from '../judge/naming.ts';
import { runModeOf } from '../judge/run-mode.ts';
import { Session } from '../judge/session.ts';
import type { Operation } from '../operation.ts';
import type { ProfileOptions } from '../options.ts';
import { chooseInput } from '../profile/choose-input.ts';
import { sharesOf } from '../profile/shares.ts';
import { type Sampling, takeSamples, weightOf } from '../profile/take-samples.ts';

/** With fewer samples in the user's code, the order of the lines would be chance. */
const LEAST_SAMPLES = 40;
const NOTABLE_SHARE = 0.15;

/** Finds the lines that take the time. */
export async function profile(operation: Operation, options: ProfileOptions): Promise<ProfileDocument> {
  const loaded = await loadProblemToJudge(operation, options);
  const { problem } = withOverrides(loaded, { function: options.function });
  if (!runModeOf(problem).runsAlone) throw new ReefError('Reef cannot profile a solver of an interactive problem.');
  const solver = solverToProfile(problem, options);
  const names = { problem: problem.id, solver: solver.name };
  const [buildTask, task] = [{ kind: 'build', ...names } as const, { kind: 'profile', ...names } as const];

  operation.emit({ type: 'planned', tasks: [buildTask, task] });
  operation.emit({ type: 'started', task: buildTask });
  const session = await Session.open(operation, problem.workspace, { quiet: true });
  const program = await session
    .buildProgram(problem, solver, { profile: true })
    .catch(rethrowAsReefError(`CE: ${solver.name} does not compile:`));
  const { kind, name } = program.language ?? {};
  if (program.sampler === undefined || !isParsed(kind))
    throw new ReefError(`Reef profiles ${PARSED_LANGUAGES}. It cannot do that in ${name}.`);
  const sampler = await program.sampler();
  operation.emit({ type: 'finished', task: buildTask, built: true });

  operation.emit({ type: 'started', task });
  const built = { program, limits: limitsFor(problem, program.language) };
  const input = await chooseInput(session, problem, built, options);
  operation.progressOf(task)({ stage: 'sampling', input: input.name });
  const budgetMs = Math.ceil(1000 * (options.seconds ?? DEFAULTS.profileSeconds));
  const sampling = await takeSamples(session, built, sampler, input, budgetMs);
  operation.emit({ type: 'finished', task });

  const { samples, run, runs, wasStopped } = sampling;
  const ok = weightOf(samples.filter(({ place }) => place)) >= LEAST_SAMPLES;
  return {
    version: 1,
    ok,
    ...names,
    input: input.name,
    finished: succeeded(run) && !wasStopped,
    crashed: !succeeded(run) && !wasStopped,
    runs,
    runMs: wasStopped ? budgetMs : Math.min(timeOf(run), run.wallMs),
    samples: Math.round(weightOf(samples)),
    ...(await sharesOf(ok ? samples : [], kind, operation.context.show)),
    notes: notesOn(sampling, built, ok),
  };
}

/** A problem's reference, or its only solver, needs no naming. */
function solverToProfile(problem: Problem, options: ProfileOptions): Solver {
  const obvious = problem.solvers.length === 1 ? problem.solvers[0] : problem.references.at(0);
  return options.solver === undefined && obvious ? obvious : chosenSolver(problem, options);
}

function notesOn({ samples, run, limits, wasStopped }: Sampling, { program }: BuiltSolver, isRanked: boolean) {
  const notes: string[] = [];
  if (!succeeded(run) && !wasStopped)
    notes.push(`The solver ${describeEnding(run, limits)}.\n${stderrOf(program, run.stderr, 8)}`.trim());
  const elsewhere = weightOf(samples.filter(({ place }) => !place)) / weightOf(samples);
  if (isRanked && elsewhere >= NOTABLE_SHARE)
    notes.push(
      `${shareText(elsewhere)} of the time belongs to no line of the source, such as the time in the garbage collector.`,
    );
  return notes;
}
