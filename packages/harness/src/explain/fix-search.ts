import { isOverLimit } from '@reef/results/verdict';
import pMap from 'p-map';
import { type Edit, edited } from '../edits/edit.ts';
import type { MutantBuilder } from '../edits/mutant-builder.ts';
import type { ParsedSource } from '../edits/syntax.ts';
import type { BuiltSolver } from '../judge/built-solver.ts';
import type { Counterexample } from '../stress/probe.ts';
import type { SearchSetup } from '../stress/search-setup.ts';
import { type Confirming, confirmFix, type Evidence } from './confirm-fix.ts';
import { chunksOf, costOf, type Leads } from './edit-order.ts';
import { type EditProgram, EditPrograms } from './edit-program.ts';
import { type Choice, EditRunner, UNCHANGED } from './edit-runner.ts';
import { Screen, SMALL_INPUT_BYTES } from './screen.ts';
import { crashOf } from './suspects.ts';
import { Tracer } from './tracer.ts';

const MOST_FIXES = 3;
/** After the first fix, others are only confirmed for this long. */
const FURTHER_FIXES_MS = 1500;
/** An edit that takes this many times as long as the source, and a moment more, is taken to loop. */
const HANG = { factor: 8, momentMs: 40, otherInputsMs: 300 };
/** About what a fresh process takes before its first line, and a warm run does not. */
const START_UP_MS: Record<string, number> = { java: 60, script: 40, python: 15 };

export interface Fix {
  edit: Edit;
  evidence: Evidence;
}

export interface FixSearchOptions extends Omit<Confirming, 'known'>, Leads {
  failure: Counterexample;
  edits: Edit[];
  /** Whether sanitizers find an overflow or a bad access on the failing input. */
  failsChecks: boolean;
  /** When to stop, by `performance.now()`. */
  deadline: number;
  onProgress(tried: number, total: number): void;
}

/** An edit with the way to run it: as a choice in a program of many, or else as a build of its own. */
interface RunnableEdit {
  edit: Edit;
  runner?: EditRunner;
  choice?: Choice;
  built?: BuiltSolver;
}

/** Tries edits, likeliest first, until one makes the source right. */
export class FixSearch {
  readonly fixes: Fix[] = [];
  /** Edits that make every output right, but then break a limit. */
  readonly tooSlow: Edit[] = [];
  /** Edits that nothing refuted, and that could not be confirmed either. */
  readonly unsettled: Edit[] = [];
  readonly screen: Screen;
  /** Absent if no program could be built that fails as the source does. */
  tracer?: Tracer;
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
      linesRun ??= (await this.tracer?.trace(this.screen.counterexample.input))?.trace.lines;
      this.tried += broken.size;
      const runnables = [...batch, ...alone]
        .filter((edit) => !broken.has(edit))
        .map((edit) => ({ edit, runner, choice: runner && program?.choices.get(edit) }));
      const cost = (runnable: RunnableEdit) => this.costOf(runnable, linesRun);
      switchable = switchable.slice(batch.length).sort((a, b) => cost({ edit: a }) - cost({ edit: b }));
      // One that needs a build of its own waits for the likelier ones of the next program.
      const bar = switchable.length > 0 ? switchable[0].cost : Number.POSITIVE_INFINITY;
      const mustWait = (runnable: RunnableEdit) => runnable.choice === undefined && cost(runnable) > bar;
      alone = runnables.filter(mustWait).map(({ edit }) => edit);
      await this.tryAll(runnables.filter((one) => !mustWait(one)).sort((a, b) => cost(a) - cost(b)));
    } while (switchable.length > 0 && this.mayGoOn());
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
    const unchanged = await runner.run(counterexample.input, { choice: UNCHANGED, limitMs: this.limitMs });
    this.runners.push(runner);
    if (await this.screen.isRight(counterexample, unchanged)) return undefined;
    this.tracer ??= new Tracer(runner, this.limitMs + HANG.otherInputsMs);
    return runner;
  }

  private costOf({ edit, choice }: RunnableEdit, linesRun?: Set<number>): number {
    const { programs, options, source } = this;
    const isIdle = linesRun !== undefined && programs.isTraced(edit) && !linesRun.has(programs.tracedLineOf(edit));
    return costOf(edit, { ...options, kind: source.kind, isIdle, needsBuild: choice === undefined });
  }

  private async tryAll(runnables: RunnableEdit[]): Promise<void> {
    const { concurrency } = this.setup.session;
    for (const chunk of chunksOf(runnables, ({ choice }) => choice === undefined, concurrency)) {
      if (!this.mayGoOn()) return;
      const passed = await pMap(chunk, (runnable) => this.screenOne(runnable), { concurrency });
      // Each refutation adds an input to the screen, which the rest of the chunk has not met.
      let hasScreenGrown = false;
      for (const runnable of chunk.filter((_, at) => passed[at])) {
        if (this.stopped() || this.fixes.length === MOST_FIXES) break;
        if (!hasScreenGrown || (await this.passesScreen(runnable))) {
          const isFix = await this.confirm(runnable);
          if (!isFix) hasScreenGrown = true;
        }
        this.countTried();
      }
    }
  }

  private countTried(): void {
    this.tried++;
    this.options.onProgress(this.tried, this.options.edits.length);
  }

  private async screenOne(runnable: RunnableEdit): Promise<boolean> {
    if (this.stopped()) return false;
    if (runnable.choice === undefined) runnable.built = await this.builder.build(edited(this.source, runnable.edit));
    const passes = await this.passesScreen(runnable);
    if (!passes) this.countTried();
    return passes;
  }

  private async passesScreen({ runner, choice, built }: RunnableEdit): Promise<boolean> {
    const limitFor = (isFirst: boolean) => this.limitMs + (isFirst ? 0 : HANG.otherInputsMs);
    if (runner && choice)
      return this.screen.passes((input, isFirst) => runner.run(input, { choice, limitMs: limitFor(isFirst) }));
    if (built === undefined) return false;
    const own = new EditRunner(this.setup.session, built, this.limitMs);
    return this.screen
      .passes((input, isFirst) =>
        isFirst ? own.runCold(input, { limitMs: this.limitMs }) : own.run(input, { limitMs: this.limitMs }),
      )
      .finally(() => own.close());
  }

  /** Undefined behaviour can give right answers by luck. So an edit that makes room must satisfy the sanitizers too. */
  private async onlyHides(edit: Edit): Promise<boolean> {
    if (!edit.makesRoom || !this.options.failsChecks) return false;
    const { problem, solver } = this.builder.changed(edited(this.source, edit));
    return (await crashOf({ ...this.setup, problem }, solver, this.options.failure)) !== undefined;
  }

  private async confirm({ edit, built }: RunnableEdit): Promise<boolean> {
    if (await this.onlyHides(edit)) return false;
    const fixed = built ?? (await this.builder.build(edited(this.source, edit)));
    const { seed, generators, maxSize, signal, failure } = this.options;
    const confirming = { seed: seed + 1 + this.tried, generators, maxSize, signal, known: this.known };
    const result = fixed && (await confirmFix(this.setup, fixed, confirming));
    if (result?.kind === 'confirmed') {
      this.fixes.push({ edit, evidence: result.evidence });
      this.deadline = Math.min(this.deadline, performance.now() + FURTHER_FIXES_MS);
    } else if (result?.kind === 'unsettled') this.unsettled.push(edit);
    else if (result?.kind === 'refuted') {
      const refutation = result.failure;
      if (
        isOverLimit(refutation.verdict) &&
        refutation.input.length > Math.max(SMALL_INPUT_BYTES, 2 * failure.input.length)
      )
        this.tooSlow.push(edit);
      if (this.known.every(({ input }) => input !== refutation.input)) {
        if (refutation.input.length > SMALL_INPUT_BYTES) this.known.push(refutation);
        else await this.screen.add(refutation);
      }
    }
    return result?.kind === 'confirmed';
  }
}
