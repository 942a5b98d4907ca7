// What the names in a plain folder mean: which files are helpers, and which source a case or a helper belongs to.
import { basename, dirname } from 'node:path';
import { remembered } from '@reef/core/memo';
import { stemOf } from '@reef/core/paths';
import { safeFileName } from '../names.ts';

const ROLES = {
  generator: /^(gen|generator|generate)([-_.\d].*)?$|[-_](gen|generator)$/i,
  reference: /^(brute|bruteforce|naive|reference)([-_.\d].*)?$|[-_](brute|naive)$/i,
};

export type LooseRole = keyof typeof ROLES;

/** What a source in a plain folder is by its name, if it is no solver of its own. */
export function looseRoleOf(path: string): LooseRole | undefined {
  return (['generator', 'reference'] as const).find((role) => ROLES[role].test(stemOf(path)));
}

/** Whether a source's name or place says that it is a generator, a checker or the like, and solves nothing. */
export function isNamedAsHelper(path: string): boolean {
  return (
    looseRoleOf(path) === 'generator' ||
    basename(dirname(path)) === 'generators' ||
    /^(checker|interactor|validator|input|bench)$/.test(stemOf(path))
  );
}

/** Finds the sources that a name starts with: a1, a-big and a/2 are named for a.cpp, and ab is not. */
export class SourceNames {
  private readonly byStem = new Map<string, string[]>();

  constructor(sources: string[]) {
    for (const source of sources) {
      // A saved case's name has the safe form.
      const stems = [stemOf(source).normalize(), safeFileName(stemOf(source))].map((stem) => stem.toLowerCase());
      for (const stem of new Set(stems)) remembered(this.byStem, stem, () => []).push(source);
    }
  }

  /** All that it is named for, with the longest name first. */
  namedIn(name: string): string[] {
    const route = name.toLowerCase();
    const found = new Set<string>();
    for (const start of new Set([route, route.replace(/^(cases|tests?)\//, '')])) {
      for (let length = 1; length <= start.length; length++) {
        const sources = this.byStem.get(start.slice(0, length));
        const goesOn = /\d/.test(start[length - 1]) ? /^[\p{L}\d]/u : /^\p{L}/u;
        if (sources && !goesOn.test(start.slice(length))) for (const source of sources) found.add(source);
      }
    }
    return [...found].sort((a, b) => stemOf(b).length - stemOf(a).length);
  }

  /** The solver that has it in place of `source`. Of a.cpp and a2.cpp, the case a2-1 is the second's alone. */
  otherOwnerOf(name: string, source: string): string | undefined {
    const named = this.namedIn(name);
    const other = named.find((one) => one !== source && !looseRoleOf(one));
    return other && (!named.includes(source) || stemOf(other).length > stemOf(source).length) ? other : undefined;
  }
}
