import { basename, dirname, join } from 'node:path';
import { hashOf } from '@reef/core/hash';
import { parseAs, readJson } from '@reef/core/json-file';
import { stemOf } from '@reef/core/paths';
import { languageOf } from '@reef/languages/languages';
import * as z from 'zod/mini';
import type { CaseSpec } from '../case-spec.ts';
import { slug } from '../names.ts';
import { idFor, originOfUrl } from '../origin.ts';
import type { Problem } from '../problem.ts';
import { makeProblem } from '../problem.ts';
import { foreignLimit, MAX_MEMORY_LIMIT_MB, MAX_TIME_LIMIT_MS, missingLimits, PLAIN_FILE_NAME } from '../settings.ts';
import { fileSolver } from '../solvers.ts';
import type { Workspace } from '../workspace.ts';
import type { ForeignFolder } from './foreign-folder.ts';

export const COMPANION_LIMIT_MB = 16;

const stream = z.nullish(z.object({ type: z.optional(z.string()), fileName: z.optional(z.string()) }));

const task = z.object({
  name: z.string().check(z.maxLength(1000)),
  url: z.nullish(z.string().check(z.maxLength(2000))),
  interactive: z.nullish(z.boolean()),
  timeLimit: z.nullish(z.number()),
  memoryLimit: z.nullish(z.number()),
  tests: z.array(z.object({ input: z.string(), output: z.nullish(z.string()) })).check(z.maxLength(1000)),
  input: stream,
  output: stream,
  srcPath: z.optional(z.string()),
  customCheckerPath: z.nullish(z.string()),
});

/** What Competitive Companion posts, and cph stores. `sourceName` is the file that cph says was being edited. */
export function readCompanion(
  value: unknown,
  from: string,
  workspace: Workspace,
  folder = '',
): Problem & { sourceName?: string } {
  const { name, url, interactive, timeLimit, memoryLimit, tests, input, output, srcPath, customCheckerPath } = parseAs(
    task,
    value,
    from,
  );
  const linked = originOfUrl(url ?? undefined);
  const settings = {
    title: name,
    url: linked && (url as string),
    timeLimitMs: foreignLimit(timeLimit, 1, MAX_TIME_LIMIT_MS),
    memoryLimitMb: foreignLimit(memoryLimit, 1, MAX_MEMORY_LIMIT_MB),
    inputFile: fileNameOf(input),
    outputFile: fileNameOf(output),
  };
  const skipped = missingLimits(settings);
  if (interactive) skipped.push('its samples: it is interactive, so it needs an interactor of your own');
  if (customCheckerPath)
    skipped.push(`its custom checker ${lastName(customCheckerPath)}: cph's checkers have a protocol of their own`);
  if ([input, output].some((given) => !(given?.type ?? 'std').startsWith('std') && fileNameOf(given) === undefined)) {
    skipped.push('a file name that is a pattern or a path: set "inputFile" or "outputFile" in problem.json');
  }
  const cases = (interactive ? [] : tests).map(
    (test, at): CaseSpec => ({
      name: `sample-${at + 1}`,
      input: { kind: 'text', text: test.input },
      answer: test.output ? { kind: 'text', text: test.output } : undefined,
    }),
  );
  // Some sites show all of a contest's problems at one address, and a problem made by hand has none.
  const isShared = linked?.site.includes('.') && !/\/(problems?|tasks?)\/./.test(`/${linked.id}`);
  const origin = linked
    ? { ...linked, id: isShared ? `${linked.id} ${name}` : linked.id }
    : { site: 'local', id: hashOf(name, srcPath ?? url ?? '', folder).slice(0, 12) };
  const ownId = slug(name).toLowerCase().replace(/^\d+$/, 'local-$&') || `problem-${hashOf(name).slice(0, 6)}`;
  const problem = makeProblem({
    id: linked ? idFor(origin) : ownId,
    origin,
    folder,
    workspace,
    settings,
    skipped,
    cases: () => ({ cases, warnings: [] }),
  });
  return { ...problem, lacksChecker: Boolean(customCheckerPath), sourceName: srcPath && lastName(srcPath) };
}

/** cph's `srcPath` could name any file, so only a file of that name beside the `.cph` folder is taken. */
export async function readTaskFile(source: ForeignFolder, path: string, workspace: Workspace): Promise<Problem> {
  const folder = dirname(dirname(path));
  const { sourceName, ...problem } = readCompanion(await readJson(path, COMPANION_LIMIT_MB), path, workspace, folder);
  if (sourceName === undefined) return problem;
  const beside = join(folder, sourceName);
  if (basename(dirname(path)) === '.cph' && languageOf(beside, workspace.languages) && source.has(beside))
    problem.solvers.push(fileSolver({ path: beside }, stemOf(beside), 'AC'));
  else
    problem.skipped.push(
      `the source file ${sourceName}, which is not beside its .cph folder, or in no language that Reef has`,
    );
  return problem;
}

/** The files in which cph keeps the problems of a folder. */
export function taskFilesOf(source: ForeignFolder, folder: string): string[] {
  return source
    .hiddenFiles(basename(folder) === '.cph' ? folder : join(folder, '.cph'))
    .filter((file) => file.endsWith('.prob'));
}

function fileNameOf(given: z.infer<typeof stream>): string | undefined {
  return given?.type === 'file' && PLAIN_FILE_NAME.test(given.fileName ?? '') ? given.fileName : undefined;
}

function lastName(path: string): string {
  return path.split(/[\\/]/).pop() as string;
}
