import { basename } from 'node:path';
import type { Context } from '@reef/core/context';
import type { Program } from '@reef/languages/program';
import { readSource } from '@reef/languages/source-file';
import type { Run } from '@reef/runner/run';

/** How each run-time check says what it found. */
const FINDINGS = [
  /: runtime error: (.*)/,
  /^Error: ([\s\S]*?)\n\n/m,
  /(Assertion .* failed)/i,
  /^terminate called (after throwing .*)/m,
  /ERROR: AddressSanitizer: ([\w-]+)/,
  /panicked at .*\n(.*)/,
  /java\.lang\.(AssertionError.*)/,
  /Exception in thread ".*?" (?:java\.lang\.)?(.+)/,
];
const PLACE = /([^\s(:'"][^(:'"\n]*?\.\w+):(\d+)/g;

/** How Python and Node say that an error was not caught, which a verdict's own text shows well enough. */
const UNCAUGHT = [
  /^Traceback[\s\S]*^(\w[\w.]*(?:Error|Exception|Iteration)\b.*)/m,
  /^(?:Uncaught )?(\w*Error\b.*)\r?\n\s+at /m,
];
const PYTHON_PLACE = /File "(.*)", line (\d+)/g;

/** What a run-time check found, led by the user's file, line and source text. Nothing if the run has no finding. */
export async function crashLineOf({ show }: Context, program: Program, run: Run): Promise<string | undefined> {
  const { what, place } = findingIn(program, run, FINDINGS);
  if (what === undefined || place === undefined) return what;
  const source = (await readSource(place.path)).split(/\r\n?|\n/)[place.line - 1] ?? '';
  return `${show(place.path)}:${place.line}: ${what}\n  ${source.trim().slice(0, 200)}`;
}

/** The same as data, and for an uncaught error too. */
export function placeOfCrash(program: Program, run: Run): { path: string; line: number; what: string } | undefined {
  const { what, place } = findingIn(program, run, [...FINDINGS, ...UNCAUGHT]);
  return what === undefined || place === undefined ? undefined : { ...place, what };
}

function findingIn(program: Program, run: Run, patterns: RegExp[]) {
  const raw = run.stderr.toString();
  const said = program.tidy?.(raw) ?? raw;
  const what = patterns
    .map((pattern) => pattern.exec(said)?.[1])
    .find(Boolean)
    ?.replace(/\s+/g, ' ');
  // Python names the innermost call last.
  const places = [...[...said.matchAll(PYTHON_PLACE)].reverse(), ...said.matchAll(PLACE)];
  // The main source comes first, since a finding inside a header was nearly always caused from there.
  for (const file of program.dependencies) {
    const isFile = (path: string) =>
      path === file || `/${path}`.replace(/[\\ ]/g, '/').endsWith(`/${basename(file).replaceAll(' ', '/')}`);
    const line = places.find(([, path]) => isFile(path))?.[2];
    if (line !== undefined) return { what, place: { path: file, line: Number(line) } };
  }
  return { what };
}
