import type { BenchDocument, HistoryPoint, WorkloadKind } from '@reef/results/bench-document';
import type { RaceOptions } from './bench-problem.ts';
import { narrowed, type Step, spread } from './bisect.ts';
import type { Commit } from './commit-range.ts';
import type { PastVersions, Version } from './past-versions.ts';
import { SolverFailure } from './race.ts';
import { compareSamples, type Samples } from './statistics.ts';
import { raceVersions, workloadsFor } from './version-race.ts';
import type { BenchSetup, Workload } from './workloads.ts';

/** Of a longer range, this many commits are raced first. */
const MOST_SAMPLED = 8;
/** The part of `--seconds` for the first race of a workload, and for each race of a bisection. */
const SHARES = { first: 0.4, bisection: 0.15 };

type Difference = ReturnType<typeof compareSamples>;

/** The curves of one solver. */
export class SolverHistory {
  readonly points: HistoryPoint[] = [];
  readonly changes: NonNullable<BenchDocument['changes']> = [];
  /** The workloads in which two neighbours could not be told apart. */
  readonly noisy = new Set<string>();
  readonly warnings = new Set<string>();
  private readonly shared: Omit<BenchSetup, 'solvers'>;
  private readonly past: PastVersions;
  private readonly solver: string;
  private readonly options: RaceOptions;
  private readonly warn = (message: string) => this.warnings.add(message);

  constructor(shared: Omit<BenchSetup, 'solvers'>, past: PastVersions, solver: string, options: RaceOptions) {
    this.shared = shared;
    this.past = past;
    this.solver = solver;
    this.options = options;
  }

  /** The versions to race first. A version may show further files, and one that is unfit leaves a place for another. */
  private async sample(): Promise<Version[]> {
    const { past } = this;
    const versions = new Map<string, Version>();
    for (;;) {
      const commits = spread(this.fit(await past.commits()), MOST_SAMPLED);
      const next = [commits[0], commits.at(-1), ...commits].find((one) => one && !versions.has(one.commit));
      if (next === undefined) return commits.map(({ commit }) => versions.get(commit) as Version);
      const version = await past.at(next);
      if (version) versions.set(next.commit, version);
    }
  }

  /** Adds the curves of one kind. A version that fails in a race is left out, and the race begins again. */
  async measure(kind: WorkloadKind): Promise<void> {
    const [points, changes] = [this.points.length, this.changes.length];
    const versions = await this.sample();
    if (versions.length < 2) return;
    try {
      for (const workload of await workloadsFor(this.shared, versions, kind, this.solver, this.warn))
        await this.measureWorkload(
          workload,
          versions.filter(({ commit }) => workload.solverNames.includes(commit)),
        );
    } catch (error) {
      if (!(error instanceof SolverFailure)) throw error;
      this.points.splice(points);
      this.changes.splice(changes);
      this.past.reject(error.solver, error.message.split('\n')[0]);
      await this.measure(kind);
    }
  }

  private async measureWorkload(workload: Workload, versions: Version[]): Promise<void> {
    const [first] = versions;
    // Later races keep to these cases, so that all of a curve's ratios mean the same.
    const shared = { ...this.shared, cases: this.shared.cases.filter((one) => workload.cases.includes(one)) };
    const stepsAmong = async (commits: Commit[]) => {
      const loaded = await Promise.all(commits.map((commit) => this.past.at(commit)));
      if (loaded.includes(undefined)) return undefined;
      const raced = [...new Set([first, ...(loaded as Version[])])];
      const again = (await workloadsFor(shared, raced, workload.kind, this.solver, this.warn)).find(
        ({ name, solverNames }) => name === workload.name && solverNames.length === raced.length,
      );
      return again ? this.race(again, first, commits, SHARES.bisection) : [];
    };
    const between = async (before: Commit, after: Commit) => this.fit(await this.between(before, after));
    for (const wide of await this.race(workload, first, versions, SHARES.first))
      for (const step of await narrowed(wide, { between, stepsAmong })) await this.addChange(step, workload.name);
  }

  /** Adds a point for each commit that has none, and returns the steps between neighbours. */
  private async race(workload: Workload, first: Commit, commits: Commit[], share: number) {
    this.options.onProgress({ stage: 'workload', workload: workload.name });
    const samples = await raceVersions(workload, 1000 * this.options.seconds * share);
    const compared = (a: Commit, b: Commit) =>
      compareSamples(samples.get(a.commit) as Samples, samples.get(b.commit) as Samples);
    for (const commit of commits)
      if (!this.points.some((point) => point.commit === commit.commit && point.workload === workload.name))
        this.points.push(this.pointOf(commit, workload.name, compared(commit, first)));
    const steps = commits
      .slice(1)
      .map((after, at) => ({ before: commits[at], after, difference: compared(after, commits[at]) }));
    if (steps.some(({ difference }) => difference.noisy)) this.noisy.add(workload.name);
    const changes = steps.filter(({ difference }) => difference.change !== 'same');
    // Steps that are each too small to see can add up.
    const last = commits[commits.length - 1];
    const whole = { before: first, after: last, difference: compared(last, first) };
    const hasDrifted = share === SHARES.first && changes.length === 0 && whole.difference.change !== 'same';
    return hasDrifted ? [whole] : changes;
  }

  private async addChange({ before, after, difference }: Step<Commit, Difference>, workload: string): Promise<void> {
    this.changes.push({
      ...this.pointOf(after, workload, difference),
      change: difference.ratio > 1 ? 'slower' : 'faster',
      noisy: difference.noisy,
      since: before.commit,
      untimed: (await this.between(before, after)).length,
    });
  }

  private pointOf({ commit, subject }: Commit, workload: string, { ratio, ratioLow, ratioHigh }: Difference) {
    return {
      commit,
      subject,
      problem: this.shared.problem.id,
      solver: this.solver,
      workload,
      ratio,
      ratioLow,
      ratioHigh,
    };
  }

  private async between(before: Commit, after: Commit): Promise<Commit[]> {
    const commits = await this.past.commits();
    const [from, to] = [before, after].map((end) => commits.findIndex(({ commit }) => commit === end.commit));
    return commits.slice(from + 1, to);
  }

  private fit(commits: Commit[]): Commit[] {
    return commits.filter(({ commit }) => !this.past.unfit.has(commit));
  }
}
