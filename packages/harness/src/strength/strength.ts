import { ReefError } from '@reef/core/errors';
import { EXIT } from '@reef/core/exit-status';
import { compareNaturally } from '@reef/core/natural-order';
import { Random } from '@reef/input/random';
import type { Language } from '@reef/languages/languages';
import { rethrowAsReefError } from '@reef/languages/program';
import { readSource } from '@reef/languages/source-file';
import type { Case } from '@reef/problem/case-spec';
import { readCleanBytes } from '@reef/problem/clean-text';
import { safeFileName } from '@reef/problem/names';
import type { Problem } from '@reef/problem/problem';
import type { FileSolver } from '@reef/problem/solvers';
import { storeCase } from '@reef/problem/store-case';
import { strengthExitCode } from '@reef/results/exit-codes';
import type { MutantRecord, StrengthDocument } from '@reef/results/strength-document';
import pMap from 'p-map';
import { Answers } from '../cases/answers.ts';
import { fingerprintOf, MutantBuilder, withShortLimit } from '../edits/mutant-builder.ts';
import type { Mutation } from '../edits/mutations.ts';
import { changedLines, mutated, mutationsOf } from '../edits/mutations.ts';
import { isParsed, PARSED_LANGUAGES, ParsedSource } from '../edits/syntax.ts';
import type { TaskOf } from '../events.ts';
import { inputBytes, inputText } from '../inputs/input-text.ts';
import { Inputs } from '../inputs/inputs.ts';
import type { BuiltSolver } from '../judge/built-solver.ts';
import type { Session } from '../judge/session.ts';
import { passOverBrokenParts } from '../stress/broken-parts.ts';
import type { Counterexample } from '../stress/probe.ts';
import { Probe } from '../stress/probe.ts';
import { prepareSearch, type SearchSetup } from '../stress/search-setup.ts';
import { Stress } from '../stress/stress.ts';
import { inputReaching, unreachedBounds } from './bounds.ts';
import { MutantJudge } from './mutant-judge.ts';

/** What the search for one survivor's input may take. Fixed, so that a second run looks where the first did. */
const SEARCH = { runs: 1500, leastRuns: 12, seconds: 1, shrinkSeconds: 1.5, seed: 1 };

interface StrengthSettings {
  seconds: number;
  save?: boolean;
  signal: AbortSignal;
}

interface Survivor {
  mutant: BuiltSolver;
  mutation: Mutation;
  record: MutantRecord;
}

type Wanted = Pick<Counterexample, 'input' | 'expected' | 'isInferred'> & { name: string };

export function emptyStrengthDocument({ id, workspace }: Problem, { name, path }: FileSolver): StrengthDocument {
  const names = { problem: id, solver: name, file: workspace.context.show(path) };
  return {
    version: 1,
    ok: false,
    ...names,
    source: '',
    mutants: [],
    untried: 0,
    unsearched: 0,
    unreachedBounds: [],
    unrejected: [],
    saved: [],
    notes: [],
  };
}

/** Makes mistakes in a copy of a solver, and finds those that the stored cases let through. */
export class Strength {
  private readonly setup: SearchSetup;
  private readonly solver: FileSolver;
  private readonly options: StrengthSettings;
  private readonly searchTask: TaskOf<'search'>;
  private readonly began = performance.now();
  /** The cases to add. Each later survivor meets these first, which keeps them few. */
  private readonly wanted: Wanted[] = [];
  private readonly document: StrengthDocument;

  static async open(
    session: Session,
    given: Problem,
    solver: FileSolver,
    options: StrengthSettings,
  ): Promise<Strength> {
    const problem = { ...given, references: given.references.length > 0 ? given.references : [solver] };
    const setup = await prepareSearch(session, problem, solver, { mayBeReference: true }).catch(
      rethrowAsReefError(`CE: ${solver.name} does not compile:`),
    );
    return new Strength(setup, solver, options);
  }

  private constructor(setup: SearchSetup, solver: FileSolver, options: StrengthSettings) {
    this.setup = setup;
    this.solver = solver;
    this.options = options;
    this.document = emptyStrengthDocument(setup.problem, solver);
    this.searchTask = { kind: 'search', problem: setup.problem.id, solver: solver.name };
  }

  async run(): Promise<StrengthDocument> {
    const { document } = this;
    const { signal } = this.options;
    await this.assess().catch((error) => signal.aborted || Promise.reject(error));
    const { session, problem } = this.setup;
    for (const { name, input, expected: answer, isInferred } of this.options.save ? this.wanted : [])
      document.saved.push(
        session.context.show(storeCase(problem, { name, input: inputBytes(input), answer, isInferred })),
      );

    document.mutants.sort((a, b) => a.line - b.line || compareNaturally(a.change, b.change));
    if (signal.aborted) document.interruptedIn = 'search';
    return { ...document, ok: strengthExitCode(document) === EXIT.ok };
  }

  private readonly stopped = () =>
    this.options.signal.aborted || performance.now() - this.began > this.options.seconds * 1000;

  private async assess(): Promise<void> {
    const { session, problem, probe, inputs } = this.setup;
    const { document } = this;
    document.source = await readSource(this.solver.path);
    const { kind, name } = probe.solver.program.language as Language;
    if (!isParsed(kind)) throw new ReefError(`Reef makes mutants of ${PARSED_LANGUAGES}, and not of ${name}.`);
    const mutations = mutationsOf(await ParsedSource.parse(document.source, kind));
    document.untried = mutations.length;
    const { operation } = session;
    // If time runs out, what was tried should come from all over the source.
    const planned = new Random(1).shuffle(mutations).map((mutation) => {
      const { line, change } = mutation;
      return {
        mutation,
        task: { kind: 'mutant', problem: problem.id, solver: this.solver.name, line, change } as const,
      };
    });
    operation.emit({ type: 'planned', tasks: [...planned.map(({ task }) => task), this.searchTask] });
    const cases = await new Answers(session, problem).casesFor(problem.cases().cases);
    const mutantJudge = await MutantJudge.open(session, probe.judge, probe.solver, this.solver.name, cases);
    const survivors = await this.meetCases(planned, mutantJudge);
    operation.emit({ type: 'started', task: this.searchTask });
    if (inputs.generatorNames.length === 0)
      document.notes.push(
        `${problem.id} cannot generate inputs, so Reef could not test the mutants that the cases let through. Describe them in input.ts.`,
      );
    await pMap(
      survivors,
      async (survivor) => {
        if (this.stopped() || inputs.generatorNames.length === 0) return;
        const total = survivors.length;
        operation.progressOf(this.searchTask)({
          stage: 'surviving-mutants',
          searched: total - document.unsearched,
          total,
        });
        await this.tellApart(survivor, mutantJudge);
        if (!this.options.signal.aborted) document.unsearched--;
      },
      { concurrency: session.concurrency },
    );
    await this.findUnrejected(mutantJudge);
    await this.findBounds(cases);
    operation.emit({ type: 'finished', task: this.searchTask });
  }

  private async meetCases(
    planned: { mutation: Mutation; task: TaskOf<'mutant'> }[],
    mutantJudge: MutantJudge,
  ): Promise<Survivor[]> {
    const { session, problem } = this.setup;
    const { document } = this;
    const builder = new MutantBuilder(session, problem, this.solver);
    const unchanged = await builder.build(document.source);
    if (unchanged === undefined)
      throw new ReefError(
        `A copy of ${document.file} does not build in another folder, so Reef cannot build its mutants.`,
      );
    const built = new Set([fingerprintOf(unchanged)]);
    const survivors: Survivor[] = [];
    await pMap(
      planned,
      async ({ mutation, task }) => {
        if (this.stopped() || (survivors.length > 0 && performance.now() - this.began > this.options.seconds * 750))
          return;
        session.operation.emit({ type: 'started', task });
        let record: MutantRecord | undefined;
        const mutant = await builder.build(mutated(document.source, mutation));
        if (mutant && built.size < built.add(fingerprintOf(mutant)).size) {
          const caughtBy = await mutantJudge.rejectingCase(mutant);
          record = {
            file: document.file,
            line: mutation.line,
            change: mutation.change,
            ...changedLines(document.source, mutation),
            status: caughtBy === undefined ? 'undecided' : 'caught',
            caughtBy,
          };
          document.mutants.push(record);
          if (caughtBy === undefined) document.unsearched = survivors.push({ mutant, mutation, record });
        }
        document.untried--;
        session.operation.emit({ type: 'finished', task, mutant: record && { ...record } });
      },
      { concurrency: session.concurrency },
    );
    return survivors;
  }

  private async tellApart({ mutant, mutation, record }: Survivor, mutantJudge: MutantJudge): Promise<void> {
    const { probe } = this.setup;
    const quick = withShortLimit(mutant, mutantJudge.slowestMs);
    for (const { input, expected } of this.wanted) {
      if ((await probe.runOnce(quick, input, expected)).failure === undefined) continue;
      const caughtBy = await mutantJudge.rejectingCaseInFreshRuns(mutant);
      Object.assign(record, caughtBy ? { status: 'caught', caughtBy } : { status: 'missed', input });
      return;
    }
    const found = await this.search(quick, SEARCH);
    if (found === undefined) return;
    const original = await probe.runOnce(probe.solver, found.input, found.expected);
    if (original.failure)
      this.document.notes.push(
        `${this.solver.name} itself gets ${original.verdict} on a generated input. "reef stress" shows one.`,
      );
    if (original.failure) return;
    if (found.verdict === 'TLE') {
      // Under the short limit, a large input is too slow for any program. So the mutant gets a limit for this input.
      const unhurried = withShortLimit(mutant, original.run?.cpuMs ?? 0);
      const isLonger = unhurried.limits.timeMs > quick.limits.timeMs;
      if (isLonger && (await probe.runOnce(unhurried, found.input, found.expected)).failure === undefined) return;
    }
    const caughtBy = await mutantJudge.rejectingCaseInFreshRuns(mutant);
    Object.assign(record, caughtBy ? { status: 'caught', caughtBy } : { status: 'missed', input: found.input });
    if (!caughtBy) this.wanted.push({ ...found, name: `catches-${mutation.kind}-line-${mutation.line}` });
  }

  private async search(built: BuiltSolver, budget: typeof SEARCH): Promise<Counterexample | undefined> {
    const { session, problem, probe } = this.setup;
    const own = session.withConcurrency(1);
    const setup = {
      session: own,
      problem,
      inputs: await Inputs.open(own, problem),
      probe: new Probe(own, probe.judge, built, probe.reference),
    };
    const { found } = await new Stress(setup, {
      ...budget,
      tryStored: false,
      signal: this.options.signal,
      onProgress() {},
    })
      .run()
      .finally(() => setup.inputs.close());
    return found?.smallest;
  }

  private async findUnrejected(mutantJudge: MutantJudge): Promise<void> {
    const { session, problem, inputs } = this.setup;
    for (const solver of problem.solvers.filter(
      ({ expectedRejections, mayPass }) => expectedRejections.length > 0 && !mayPass,
    )) {
      const built = await session
        .buildSolver(problem, solver)
        .catch(rethrowAsReefError(`CE: ${solver.name} does not compile:`));
      if (
        (await mutantJudge.rejectingCase(built, (same) => same)) ??
        (await mutantJudge.rejectingCaseInFreshRuns(built))
      )
        continue;
      this.document.unrejected.push(solver.name);
      session.operation.progressOf(this.searchTask)({ stage: 'unrejected-solver', solver: solver.name });
      const seconds = Math.max(1, this.options.seconds / 2 - (performance.now() - this.began) / 2000);
      const found =
        this.options.save &&
        inputs.generatorNames.length > 0 &&
        (await this.search(built, { ...SEARCH, runs: Number.POSITIVE_INFINITY, seconds }));
      if (found) this.wanted.push({ ...found, name: safeFileName(`catches-${solver.name}`) });
      else if (this.options.save) this.document.notes.push(`No input was found that rejects ${solver.name}.`);
    }
  }

  private async findBounds(cases: Case[]): Promise<void> {
    const { inputs, probe } = this.setup;
    const { described } = inputs;
    if (described === undefined) return;
    const stored = function* () {
      for (const { inputPath } of cases) yield inputText(readCleanBytes(inputPath));
    };
    this.document.unreachedBounds = await unreachedBounds(described, stored());
    for (const bound of this.options.save ? this.document.unreachedBounds : []) {
      const stillUnreached = await unreachedBounds(
        described,
        this.wanted.map(({ input }) => input),
      );
      if (!stillUnreached.includes(bound)) continue;
      const input = await inputReaching(inputs, bound, () => this.options.signal.aborted);
      const answered =
        input === undefined
          ? undefined
          : await probe.answerToKeep(input).then((expected) => ({ input, expected }), passOverBrokenParts);
      if (answered) this.wanted.push({ name: safeFileName(`reaches-${bound}`), ...answered });
      else
        this.document.notes.push(
          `No input that the reference answers was found for the bound "${bound}". The rules may not allow it.`,
        );
    }
  }
}
