import type { CoverageRecord } from '@reef/results/stress-document';
import { isOverLimit } from '@reef/results/verdict';
import pMap from 'p-map';
import { type Edit, edited } from '../edits/edit.ts';
import type { MutantBuilder } from '../edits/mutant-builder.ts';
import { TRACE } from '../edits/switched-source.ts';
import type { ParsedSource } from '../edits/syntax.ts';
import type { BuiltSolver } from '../judge/built-solver.ts';
import type { Counterexample } from '../stress/probe.ts';
import type { SearchSetup } from '../stress/search-setup.ts';
import { type Confirming, confirmFix } from './confirm-fix.ts';
import { type EditProgram, EditPrograms } from './edit-program.ts';
import { EditRunner } from './edit-runner.ts';
import { Screen } from './screen.ts';
import { Trace } from './trace.ts';

const MOST_FIXES = 3;
/** After the first fix, others are only confirmed for this long. */
const FURTHER_FIXES_MS = 1500;
/** An edit that takes this many times as long as the source, and a moment more, is taken to loop. */
const HANG = { factor: 8, momentMs: 40, otherInputsMs: 300 };
/** Edits are screened this many at a time, and those that pass are confirmed before the next are screened. */
const CHUNK = 48;
/** What these add to an edit's cost. */
const PENALTY = { notRun: 5, ownBuild: { c: 0.6, cpp: 1.6, java: 1.6, script: 0.6, python: 0 }, makesRoom: -2 };

export interface Fix {
  edit: Edit;
  coverage: CoverageRecord;
}

export interface FixSearchOptions extends Omit<Confirming, 'known'> {
  failure: Counterexample;
  edits: Edit[];
  /** Whether an overflow or an access out of bounds is likely. */
  needsRoom: boolean;
  /** When to stop, by `performance.now()`. */
  deadline: number;
  onProgress(tried: number, total: number): void;
}

interface Candidate {
  edit: Edit;
  runner?: EditRunner;
  choice?: [number, ...string[]];
  built?: BuiltSolver;
}

/** Tries edits, likeliest first, until one makes the source right. */
export class FixSearch {
  readonly fixes: Fix[] = [];
  /** Edits that make every output right, but then break a limit. */
  readonly tooSlow: Edit[] = [];
  readonly screen: Screen;
  tried = 0;
  private readonly setup: SearchSetup;
  private readonly source: ParsedSource;
  private readonly builder: MutantBuilder;
  private readonly options: FixSearchOptions;
  private readonly programs: EditPrograms;
  private readonly runners: EditRunner[] = [];
  /** The failures that are too large for the screen. */
  private readonly known: Counterexample[];
  private deadline: number;
  private limitMs = HANG.momentMs;

  constructor(setup: SearchSetup, source: ParsedSource, builder: MutantBuilder, options: FixSearchOptions) {
    this.setup = setup;
    this.source = source;
    this.builder = builder;
    this.options = options;
    this.programs = new EditPrograms(source, builder);
    this.screen = new Screen(setup, options.failure, options.signal);
    this.known = [options.failure];
    this.deadline = options.deadline;
  }

  async run(): Promise<void> {
    const { programs } = this;
    await this.measure();
    let [switchable, alone] = [true, false].map((wanted) =>
      this.options.edits.filter((edit) => programs.isTraced(edit) === wanted),
    );
    let linesRun: Set<number> | undefined;
    do {
      const batch = switchable.slice(0, programs.capacity);
      const { program, broken } = await programs.build(batch, this.stopped);
      const runner = program && (await this.runnerFor(program));
      linesRun ??= (await this.trace(this.screen.counterexample.input))?.lines;
      this.tried += broken.size;
      const candidates = [...batch, ...alone]
        .filter((edit) => !broken.has(edit))
        .map((edit) => ({ edit, runner, choice: runner && program?.choices.get(edit) }));
      const costOf = (candidate: Candidate) => this.costOf(candidate, linesRun);
      switchable = switchable.slice(batch.length).sort((a, b) => costOf({ edit: a }) - costOf({ edit: b }));
      // One that needs a build of its own waits for the likelier ones of the next program.
      const bar = switchable.length > 0 ? switchable[0].cost : Number.POSITIVE_INFINITY;
      const mustWait = (candidate: Candidate) => candidate.choice === undefined && costOf(candidate) > bar;
      alone = candidates.filter(mustWait).map(({ edit }) => edit);
      await this.tryAll(candidates.filter((one) => !mustWait(one)).sort((a, b) => costOf(a) - costOf(b)));
    } while (switchable.length > 0 && this.mayGoOn());
  }

  /** What the source does on the input. Nothing if no program could be built that tells. */
  async trace(input: Buffer): Promise<Trace | undefined> {
    const traced = await this.runners[0]?.runCold(input, [String(TRACE), String(this.limitMs + HANG.otherInputsMs)]);
    const trace = traced && new Trace(String(traced.run.stderr));
    return trace?.lines.size ? trace : undefined;
  }

  /** Whether the source as it is passes the example. */
  async passesUnchanged(example: Parameters<Screen['isRight']>[0]): Promise<boolean> {
    return this.screen.isRight(
      example,
      await this.runners[0]?.run(example.input, ['0', String(this.limitMs + HANG.otherInputsMs)]),
    );
  }

  /** What the source as it is prints. */
  async outputOf(input: Buffer): Promise<string> {
    return String(
      (await this.runners[0]?.runCold(input, ['0', String(this.limitMs + HANG.otherInputsMs)]))?.output ?? '',
    );
  }

  close(): void {
    for (const runner of this.runners) runner.close();
  }

  private readonly stopped = () => this.options.signal.aborted || performance.now() > this.deadline;

  private mayGoOn(): boolean {
    return !this.stopped() && this.fixes.length === 0;
  }

  /** A source that does not finish says nothing of how long the work takes, so the reference is asked then. */
  private async measure(): Promise<void> {
    const { probe } = this.setup;
    const { input, expected, verdict } = this.options.failure;
    const timed = isOverLimit(verdict) ? probe.reference?.built : probe.solver;
    const { run } = timed ? await probe.runOnce(timed, input, expected) : { run: undefined };
    const { language } = (timed ?? probe.solver).program;
    const workMs = Math.max(0, (run?.cpuMs ?? run?.wallMs ?? 0) - (START_UP_MS[language?.kind ?? ''] ?? 0));
    // A crash, or a loop with no reference to time, shows nothing of what the whole work takes.
    const slack = verdict === 'RE' || timed === undefined ? HANG.otherInputsMs : HANG.momentMs;
    this.limitMs = Math.ceil(Math.min(probe.solver.limits.timeMs, HANG.factor * workMs + slack));
  }

  /** Nothing if the program does not fail as the source does, for then its edits would say nothing of the source. */
  private async runnerFor({ built }: EditProgram): Promise<EditRunner | undefined> {
    const runner = new EditRunner(this.setup.session, built, this.limitMs + HANG.otherInputsMs);
    const { counterexample } = this.screen;
    const unchanged = await runner.run(counterexample.input, ['0', String(this.limitMs)]);
    this.runners.push(runner);
    return (await this.screen.isRight(counterexample, unchanged)) ? undefined : runner;
  }

  private costOf({ edit, choice }: Candidate, linesRun?: Set<number>): number {
    const isIdle = linesRun && this.programs.isTraced(edit) && !linesRun.has(this.programs.tracedLineOf(edit));
    return (
      edit.cost +
      (isIdle ? PENALTY.notRun : 0) +
      (choice ? 0 : PENALTY.ownBuild[this.source.kind]) +
      (edit.makesRoom && this.options.needsRoom ? PENALTY.makesRoom : 0)
    );
  }

  private async tryAll(candidates: Candidate[]): Promise<void> {
    const { concurrency } = this.setup.session;
    for (let start = 0; start < candidates.length && this.mayGoOn(); ) {
      // A build takes as long as a hundred runs, so a chunk has few of those.
      let [end, builds] = [start, 0];
      while (end < Math.min(candidates.length, start + CHUNK) && builds < concurrency)
        builds += Number(!candidates[end++].choice);
      const chunk = candidates.slice(start, end);
      start = end;
      const passed = await pMap(chunk, (candidate) => this.screenOne(candidate), { concurrency });
      let isStale = false;
      for (const candidate of chunk.filter((_, at) => passed[at])) {
        if (this.stopped() || this.fixes.length === MOST_FIXES) break;
        if (!isStale || (await this.passesScreen(candidate))) isStale = !(await this.confirm(candidate)) || isStale;
      }
    }
  }

  private async screenOne(candidate: Candidate): Promise<boolean> {
    if (this.stopped()) return false;
    if (candidate.choice === undefined) candidate.built = await this.builder.build(edited(this.source, candidate.edit));
    const passes = await this.passesScreen(candidate);
    this.options.onProgress(++this.tried, this.options.edits.length);
    return passes;
  }

  private async passesScreen({ runner, choice, built }: Candidate): Promise<boolean> {
    const limitFor = (isFirst: boolean) => this.limitMs + (isFirst ? 0 : HANG.otherInputsMs);
    if (runner && choice) {
      const [number, ...rest] = choice;
      return this.screen.passes((input, isFirst) =>
        runner.run(input, [String(number), String(limitFor(isFirst)), ...rest]),
      );
    }
    if (built === undefined) return false;
    const own = new EditRunner(this.setup.session, built, this.limitMs);
    return this.screen
      .passes((input, isFirst) => (isFirst ? own.runCold(input, []) : own.run(input, [])))
      .finally(() => own.close());
  }

  private async confirm({ edit, built }: Candidate): Promise<boolean> {
    const fixed = built ?? (await this.builder.build(edited(this.source, edit)));
    const { seed, generators, maxSize, signal, failure } = this.options;
    const confirming = { seed: seed + 1 + this.tried, generators, maxSize, signal, known: this.known };
    const result = fixed && (await confirmFix(this.setup, fixed, confirming));
    if (result?.kind === 'confirmed') {
      if (this.fixes.push({ edit, coverage: result.coverage }) === 1)
        this.deadline = Math.min(this.deadline, performance.now() + FURTHER_FIXES_MS);
    } else if (result?.kind === 'refuted') {
      const refutation = result.failure;
      if (isOverLimit(refutation.verdict) && refutation.input.length > Math.max(LARGE_BYTES, 2 * failure.input.length))
        this.tooSlow.push(edit);
      if (this.known.every(({ input }) => input !== refutation.input)) {
        if (refutation.input.length > LARGE_BYTES) this.known.push(refutation);
        else await this.screen.add(refutation);
      }
    }
    return result?.kind === 'confirmed';
  }
}

const LARGE_BYTES = 16 * 1024;
/** About what a fresh process takes before its first line, and a warm run does not. */
const START_UP_MS: Record<string, number> = { java: 60, script: 40, python: 15 };
