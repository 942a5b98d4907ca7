import type { Context } from '@reef/core/context';
import { FlagError } from '@reef/core/errors';
import { git } from './git.ts';

export interface Commit {
  commit: string;
  subject: string;
}

/** The commits of a range such as "v1..main", along first parents, so that a merged branch is one step. */
export class CommitRange {
  /** Oldest first. The commit that the range starts from is among them, since the next is compared with it. */
  readonly commits: Commit[];
  private readonly log: (args: string[]) => Promise<Commit[] | undefined>;
  private readonly range: string;

  static async read(context: Context, top: string, range: string): Promise<CommitRange> {
    const log = async (args: string[]) => {
      const printed = await git(context, top, [
        '--literal-pathspecs',
        'log',
        '--no-show-signature',
        '--first-parent',
        '--reverse',
        '--format=%H %s',
        ...args,
      ]);
      return printed
        ?.match(/.+/g)
        ?.map((line) => ({ commit: line.split(' ', 1)[0], subject: line.replace(/^\w+ ?/, '') }));
    };
    const inside = await log(['--end-of-options', range, '--']);
    if (inside === undefined)
      throw new FlagError(
        `--history: "${range}" names no commits in the repository. It may reach back further than the history does. Give a shorter range such as main~2..main, or main for all commits. In a shallow clone, fetch more first.`,
      );
    const start = (await log(['--max-count=1', `${inside[0].commit}^`, '--'])) ?? [];
    return new CommitRange([...start, ...inside], log, range);
  }

  private constructor(commits: Commit[], log: CommitRange['log'], range: string) {
    this.commits = commits;
    this.log = log;
    this.range = range;
  }

  /** The first commit, and those that changed one of these files. */
  async changing(paths: string[]): Promise<Commit[]> {
    const found = new Set(
      (await this.log(['--end-of-options', this.range, '--', ...paths]))?.map(({ commit }) => commit),
    );
    return this.commits.filter(({ commit }, at) => at === 0 || found.has(commit));
  }
}
