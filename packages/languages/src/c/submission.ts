import { dirname, isAbsolute, join } from 'node:path';
import { hashOf } from '@reef/core/hash';
import { remembered } from '@reef/core/memo';
import { isFile, realPath } from '@reef/core/paths';
import type { Submission } from '../adapter.ts';
import { bytesToBundle } from '../bundled-bytes.ts';
import type { SearchPath } from './includes.ts';
import { placesOf } from './includes.ts';
import type { LogicalLine } from './logical-lines.ts';
import { directiveOf, logicalLines } from './logical-lines.ts';

const HEADER_NAME = /^(?:"[^"]+"|<[^>]+>)/;
const HAS_INCLUDE = /\b__has_include\s*\(\s*("[^"]+"|<[^>]+>)\s*\)/g;
/** People keep a copy of these where their compiler lacks them, and every judge has its own. */
const JUDGES_HEADER = /^bits\/(std|ext)c\+\+\.h$/;
/** AtCoder Library may be installed among the system's headers, which most judges' are not. */
const SYSTEM_FOLDERS = ['/usr/local/include', '/usr/include', '/opt/homebrew/include'];
/** How deep a header with no guard may lie inside itself. Only the compiler knows where its conditions end that. */
const MAX_RECURSION = 4;

/**
 * The source with the user's headers in place of their includes. No condition is evaluated, so a header is left out
 * only where it has surely been included already. Each character stands for one byte, so no encoding is changed.
 */
export async function inlineHeaders(main: string, { quoted, angled }: SearchPath): Promise<Submission> {
  const inliner = new Inliner({ quoted: [...quoted, dirname(main)], angled });
  const code = Buffer.from(`${(await inliner.expand(main, [])).join('\n')}\n`, 'latin1');
  return { code, files: [...inliner.files.keys()] };
}

class Inliner {
  readonly files = new Map<string, Promise<LogicalLine[]>>();
  private readonly search: SearchPath;
  /** For each open branch of a condition, the headers that it has included, with their guards' macros. */
  private readonly branches = [new Map<string, string>()];
  /** The files that define each macro. */
  private readonly definers = new Map<string, Set<string>>();
  private readonly onceMacros = new Map<string, string>();

  constructor(search: SearchPath) {
    this.search = search;
  }

  async expand(path: string, above: string[]): Promise<string[]> {
    const real = realPath(path);
    if (this.branches.some((branch) => branch.has(real))) return [];
    if (real === above[0]) return ['#include __FILE__'];
    if (above.filter((one) => one === real).length === MAX_RECURSION)
      return ['#error A header includes itself too deeply to be bundled.'];
    const lines = await remembered(this.files, real, () => readLines(path));
    const once = lines.some(isPragmaOnce) ? this.onceMacro(real, lines) : undefined;
    const guard = above.length > 0 ? guardOf(lines) : undefined;
    // A guard that another file also defines is a condition like any other.
    const isOwnGuard = guard && [...(this.definers.get(guard.macro) ?? [])].every((file) => file === real);
    if (guard) this.branches.at(-1)?.set(real, guard.macro);

    const parts: string[][] = [];
    for (const line of lines) {
      if (!(isOwnGuard && guard.ends.includes(line))) this.follow(line, real);
      if (once && isPragmaOnce(line)) {
        this.branches.at(-1)?.set(real, once);
        parts.push([...line.comments, `#define ${once}`]);
      } else parts.push(await this.rewrite(line, path, [...above, real]));
    }
    // A backslash at the end of a file must not continue into the next.
    if (/\\\s*$/.test(lines.at(-1)?.written ?? '')) parts.push(['']);
    return once ? [`#ifndef ${once}`, ...parts.flat(), '#endif'] : parts.flat();
  }

  /** Keeps track of what is sure after this line of `file`. */
  private follow(line: LogicalLine, file: string): void {
    const [name, argument] = directiveOf(line);
    const macro = /^\w*/.exec(argument)?.[0] ?? '';
    if (/^(el|endif)/.test(name) && this.branches.length > 1) this.branches.pop();
    if (/^(if|el)/.test(name)) this.branches.push(new Map());
    if (name === 'define') remembered(this.definers, macro, () => new Set()).add(file);
    if (name !== 'undef') return;
    for (const branch of this.branches)
      for (const [header, guard] of branch) if (guard === macro) branch.delete(header);
  }

  private async rewrite(line: LogicalLine, path: string, above: string[]): Promise<string[]> {
    const [name, argument] = directiveOf(line);
    const header = name === 'include' && this.find(HEADER_NAME.exec(argument)?.[0], path);
    if (header) return [...line.comments, ...(await this.expand(header, above))];
    if (!['if', 'elif', 'define'].includes(name)) return [line.written];
    const code = line.code.replace(HAS_INCLUDE, (test, spelled) => (this.find(spelled, path) ? '1' : test));
    return code === line.code ? [line.written] : [...line.comments, code];
  }

  /** The user's file for a name that is spelled with its quotes or brackets. */
  private find(spelled: string | undefined, includer: string): string | undefined {
    if (spelled === undefined) return undefined;
    const name = Buffer.from(spelled.slice(1, -1), 'latin1').toString();
    if (JUDGES_HEADER.test(name)) return undefined;
    const places = placesOf(name, spelled.startsWith('"') || isAbsolute(name) ? includer : undefined, this.search);
    const installed = name.startsWith('atcoder/') ? SYSTEM_FOLDERS.map((folder) => join(folder, name)) : [];
    return [...places, ...installed].find(isFile);
  }

  /** The hash keeps it apart from the macros of an earlier bundle that is bundled again. */
  private onceMacro(file: string, lines: LogicalLine[]): string {
    return remembered(this.onceMacros, file, () => {
      const hash = hashOf(lines.map(({ code }) => code).join('\n'));
      return `REEF_ONCE_${this.onceMacros.size}_${hash.slice(0, 6).toUpperCase()}`;
    });
  }
}

async function readLines(path: string): Promise<LogicalLine[]> {
  const bytes = await bytesToBundle(path);
  return logicalLines(bytes.toString('latin1').replace(/\r\n?/g, '\n'));
}

function isPragmaOnce(line: LogicalLine): boolean {
  return directiveOf(line).join(' ') === 'pragma once' || /^\s*_Pragma\s*\(\s*"once"\s*\)\s*$/.test(line.code);
}

/** The macro of an `#ifndef` that defines it at once and encloses the whole file, and the lines at its two ends. */
function guardOf(lines: LogicalLine[]): { macro: string; ends: LogicalLine[] } | undefined {
  const filled = lines.filter((line) => line.code.trim() !== '' && !isPragmaOnce(line));
  const directives = filled.map(directiveOf);
  const [[first, macro] = ['', ''], [second, defined] = ['', '']] = directives;
  if (first !== 'ifndef' || second !== 'define' || defined.split(/\s/)[0] !== macro) return undefined;
  let depth = 0;
  const end = directives.findIndex(([name]) => {
    depth += Number(name.startsWith('if')) - Number(name === 'endif');
    return depth === 0 || (depth === 1 && name.startsWith('el'));
  });
  return end === filled.length - 1 ? { macro, ends: [filled[0], filled[end]] } : undefined;
}
