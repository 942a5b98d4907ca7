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

/** What a run-time check found, led by the user's file, line and source text. Nothing if the run has no finding. */
export async function crashLineOf({ show }: Context, program: Program, run: Run): Promise<string | undefined> {
  const raw = run.stderr.toString();
  const said = program.tidy?.(raw) ?? raw;
  const what = FINDINGS.map((pattern) => pattern.exec(said)?.[1])
    .find(Boolean)
    ?.replace(/\s+/g, ' ');
  if (what === undefined) return undefined;
  // The main source comes first, since a finding inside a header was nearly always caused from there.
  for (const file of program.dependencies) {
    const [, , line] =
      [...said.matchAll(PLACE)].find(
        ([, path]) =>
          path === file || `/${path}`.replace(/[\\ ]/g, '/').endsWith(`/${basename(file).replaceAll(' ', '/')}`),
      ) ?? [];
    if (line === undefined) continue;
    const source = (await readSource(file)).split(/\r\n?|\n/)[Number(line) - 1] ?? '';
    return `${show(file)}:${line}: ${what}\n  ${source.trim().slice(0, 200)}`;
  }
  return what;
}
