import { join } from 'node:path';
import { remembered } from '@reef/core/memo';
import { isFile, realPath } from '@reef/core/paths';
import type { Submission } from '../adapter.ts';
import { readSource } from '../source-file.ts';
import type { SearchPath } from './includes.ts';
import { placesOf } from './includes.ts';

const COMMENTS_AND_STRINGS = /\/\/.*|\/\*[\s\S]*?\*\/|R"(\w*)\([\s\S]*?\)\1"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
const OWN_GUARD = /^\s*#\s*ifndef\s+(\w+)\s*#\s*define\s+\1\b[\s\S]*#\s*endif\s*$/;
const PRAGMA_ONCE = /^[ \t]*#[ \t]*pragma[ \t]+once\b/m;
/** AtCoder Library may be installed among the system's headers, which most judges' are not. */
const SYSTEM_FOLDERS = ['/usr/local/include', '/usr/include', '/opt/homebrew/include'];

/**
 * The source with the user's headers in place of their includes. A header is written once, unless that is under a
 * condition which may not hold, or it has no guard and so is meant to be repeated.
 */
export async function inlineHeaders(main: string, search: SearchPath): Promise<Submission> {
  const surelyIncluded = new Set<string>();
  const guards = new Map<string, string>();

  const expand = async (path: string, isConditional: boolean, above: string[]): Promise<string[]> => {
    const real = realPath(path);
    if (surelyIncluded.has(real) || above.includes(real)) return [];
    const text = (await readSource(path)).replace(/\r\n?/g, '\n').trimEnd();
    const code = text.replace(COMMENTS_AND_STRINGS, (part) =>
      /^\/|\n/.test(part) ? part.replace(/[^\n]/g, ' ') : part,
    );
    const [hasGuard, isOnce] = [above.length > 0 && OWN_GUARD.test(code), PRAGMA_ONCE.test(code)];
    if ((hasGuard || isOnce) && !isConditional) surelyIncluded.add(real);
    const lines = text.split('\n');
    const result: string[] = [];
    let depth = -Number(hasGuard);
    for (const [at, line] of code.split('\n').entries()) {
      depth += Number(/^\s*#\s*if/.test(line)) - Number(/^\s*#\s*endif/.test(line));
      const [, quoted, angled] = /^\s*#\s*include\s*(?:"([^"]+)"|<([^>]+)>)/.exec(line) ?? [];
      const name = quoted ?? angled;
      const installed = name?.startsWith('atcoder/') ? SYSTEM_FOLDERS.map((folder) => join(folder, name)) : [];
      const header =
        name && !name.startsWith('bits/') && [...placesOf(name, quoted && path, search), ...installed].find(isFile);
      if (header) result.push(...(await expand(header, isConditional || depth > 0, [...above, real])));
      else if (!PRAGMA_ONCE.test(line)) result.push(lines[at]);
    }
    if (!isOnce || hasGuard || !(isConditional || guards.has(real))) return result;
    const guard = remembered(guards, real, () => `REEF_INCLUDED_${guards.size}`);
    return [`#ifndef ${guard}`, `#define ${guard}`, ...result, '#endif'];
  };
  return { code: `${(await expand(main, false, [])).join('\n')}\n` };
}
