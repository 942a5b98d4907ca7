import { basename, dirname, join } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { remembered } from '@reef/core/memo';
import { isInside, realPath, relativePath } from '@reef/core/paths';
import type { Case } from '@reef/problem/case-spec';
import type { Problem } from '@reef/problem/problem';
import type { FileSolver } from '@reef/problem/solvers';
import { shortCommit } from '@reef/results/bench-document';
import type { Session } from '../judge/session.ts';
import type { LimitOptions } from '../options.ts';
import { type AcceptedSolver, judgeBeforeTiming } from './accepted-solvers.ts';
import type { Commit, CommitRange } from './commit-range.ts';
import { Revision } from './revision.ts';

/** A solver as it was at a commit. Its name in a race is the commit. */
export interface Version extends Commit {
  accepted: AcceptedSolver;
  home: Problem;
}

export interface VersionSetup {
  session: Session;
  problem: Problem;
  /** Today's, by which every version is judged. */
  cases: Case[];
  limits: LimitOptions;
  top: string;
  range: CommitRange;
  /** Shared by a problem's solvers, so that each commit is written out once. */
  revisions: Map<string, Revision>;
  onCommit(commit: string): void;
}

/** Builds and judges one solver's versions, and learns from each which files it is built from. */
export class PastVersions {
  /** Why a commit's version cannot be timed. One that does not exist yet has no reason. */
  readonly unfit = new Map<string, string | undefined>();
  private readonly setup: VersionSetup;
  private readonly solver: FileSolver;
  private readonly loaded = new Map<string, Promise<Version | undefined>>();
  private readonly paths: Set<string>;

  constructor(setup: VersionSetup, solver: FileSolver) {
    this.setup = setup;
    this.solver = solver;
    const { problem, top } = setup;
    const settings = [join(problem.folder, 'problem.json'), join(problem.workspace.configFolder, 'reef.config.json')];
    const own = [solver.path, ...settings].map((file) => join(realPath(dirname(file)), basename(file)));
    this.paths = new Set(
      own.filter((file) => isInside(realPath(top), file)).map((file) => relativePath(realPath(top), file)),
    );
  }

  /** The commits that changed what it is built from, as far as that is known yet. */
  commits(): Promise<Commit[]> {
    return this.setup.range.changing([...this.paths]);
  }

  at(commit: Commit): Promise<Version | undefined> {
    return remembered(this.loaded, commit.commit, () => this.load(commit));
  }

  /** Marks a version that failed in a race. */
  reject(commit: string, why: string): void {
    this.unfit.set(commit, why);
    this.loaded.set(commit, Promise.resolve(undefined));
  }

  private async load({ commit, subject }: Commit): Promise<Version | undefined> {
    const { session, problem, cases, limits, revisions, onCommit } = this.setup;
    onCommit(commit);
    const revision = remembered(revisions, commit, () => new Revision(session.operation.workspaces, commit));
    await revision.writeOut(problem);
    // Settings that cannot be read are the commit's fault.
    const home = await revision.problemThen(problem).catch((error) => {
      if (error instanceof ReefError) return error;
      throw error;
    });
    if (home instanceof ReefError) {
      this.unfit.set(commit, session.context.messageOf(home));
      return undefined;
    }
    const solver = home?.solvers.find(({ name }) => name === this.solver.name);
    if (home === undefined || solver === undefined) {
      this.unfit.set(commit, undefined);
      return undefined;
    }
    const { solvers, failures } = await judgeBeforeTiming(
      session,
      problem,
      [{ name: commit, solver, home }],
      cases,
      limits,
    );
    if (failures.length > 0) {
      const [{ verdict, case: name, detail }] = failures;
      if (verdict === 'FAIL') throw new ReefError(`${this.solver.name} at ${shortCommit(commit)}: ${detail?.message}`);
      const remedy = verdict === 'TLE' ? ', so it needs a higher --time-limit' : '';
      this.unfit.set(commit, verdict === 'CE' ? 'it does not compile' : `it gets ${verdict} on ${name}${remedy}`);
      return undefined;
    }
    for (const file of solvers[0].program.dependencies) {
      const path = await revision.pathInRepository(file);
      if (path !== undefined) this.paths.add(path);
    }
    return { commit, subject, accepted: solvers[0], home };
  }
}
