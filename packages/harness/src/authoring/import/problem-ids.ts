import { basename, join } from 'node:path';
import { hashOf } from '@reef/core/hash';
import { readProblemSettings } from '@reef/problem/formats/reef';
import { settingsOfWorkspace } from '@reef/problem/locate';
import { slug } from '@reef/problem/names';
import { originOfSettings, sameOrigin, siteWord } from '@reef/problem/origin';
import type { Problem } from '@reef/problem/problem';
import type { ProblemSettings } from '@reef/problem/settings';
import { takenName } from '../new-problem.ts';

/** Decides which folder of a workspace an imported problem belongs in. Different problems never share one. */
export class ProblemIds {
  private readonly root: string;
  private known?: Promise<Map<string, ProblemSettings>>;

  constructor(root: string) {
    this.root = root;
  }

  /** The id that the problem has in the workspace already or, if it is new there, a free one. */
  async idOf(problem: Problem): Promise<string> {
    const { origin, settings, id } = problem;
    const known = [...(await this.settingsByName())];
    const isSame = ([name, own]: (typeof known)[number]) => sameOrigin(origin, originOfSettings(own, name));
    // What was imported before origins were kept has only its link and its title to go by.
    const looksSame = ([name, own]: (typeof known)[number]) => {
      if (own.origin !== undefined) return false;
      if (own.url !== undefined) return own.url === settings.url && own.title === settings.title;
      const names = [id, basename(problem.folder)].map((one) => one.toLowerCase());
      if (!names.includes(name.toLowerCase())) return false;
      return own.title === undefined ? name.toLowerCase() === names[0] : own.title === settings.title;
    };
    const [existing] = known.find(isSame) ?? known.find(looksSame) ?? [];
    if (existing !== undefined) return existing;
    const site = siteWord(origin?.site ?? 'local');
    const withSite = id.startsWith(`${site}-`) || site === 'local' ? id : slug(`${site}-${id}`);
    const unique = `${id.slice(0, 56)}-${hashOf(JSON.stringify(origin)).slice(0, 6)}`;
    return [id, withSite].find((name) => takenName(this.root, name) === undefined) ?? unique;
  }

  async note(id: string): Promise<void> {
    (await this.settingsByName()).set(id, await readProblemSettings(join(this.root, 'problems', id)));
  }

  private settingsByName(): Promise<Map<string, ProblemSettings>> {
    this.known ??= settingsOfWorkspace(this.root);
    return this.known;
  }
}
