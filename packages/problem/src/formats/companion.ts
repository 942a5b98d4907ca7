import { hash } from 'node:crypto';
import { statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { hashOf } from '@reef/core/hash';
import { parseAs, readJson } from '@reef/core/json-file';
import { realPath, stemOf } from '@reef/core/paths';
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
  const samples = interactive ? [] : tests;
  // Competitive Companion sends "" for an empty answer, but cph also stores it for one that nobody typed.
  const isUntyped = (answer: unknown) => answer === '' && srcPath !== undefined;
  const cases = samples.map(
    ({ input, output }, at): CaseSpec => ({
      name: `sample-${at + 1}`,
      input: { kind: 'text', text: input },
      answer: typeof output === 'string' && !isUntyped(output) ? { kind: 'text', text: output } : undefined,
    }),
  );
  for (const { name } of cases.filter((_, at) => isUntyped(samples[at].output)))
    skipped.push(
      `the empty answer of ${name}, which cph also stores when none was typed. If it is right, type a line break there`,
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
  if (basename(dirname(path)) === '.cph' && languageOf(beside, workspace.languages) && source.has(beside)) {
    const { file = path, isGuess } = taskFileOf(source, beside);
    if (file === path) problem.solvers.push(fileSolver({ path: beside }, stemOf(beside), 'AC'));
    else problem.skipped.push(`the source file ${sourceName}, which cph now keeps with ${basename(file)}`);
    if (file === path && isGuess)
      problem.skipped.push(
        `the older cph files for ${sourceName}. None was made at its present path, so Reef took the newest, "${problem.settings.title}"`,
      );
  } else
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

/**
 * cph names a source's file .cph/.a.cpp_MD5.prob, for its full path, so a folder that has moved may hold several.
 * If none is for the present path, the newest is taken, which among several is a guess.
 */
export function taskFileOf(source: ForeignFolder, path: string): { file?: string; isGuess: boolean } {
  const files = taskFilesOf(source, dirname(path)).filter(
    (file) => basename(file).replace(/_[^_]*\.prob$/, '') === `.${basename(path)}`,
  );
  // VS Code writes a drive's letter in lower case.
  const spellings = [path, realPath(path)].flatMap((one) => [one, one.replace(/^\w:/, (drive) => drive.toLowerCase())]);
  const own = spellings.flatMap((one) => files.filter((file) => file.endsWith(`_${hash('md5', one)}.prob`)))[0];
  if (own !== undefined) return { file: own, isGuess: false };
  const [newest] = files.toSorted((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  return { file: newest, isGuess: files.length > 1 };
}

function fileNameOf(given: z.infer<typeof stream>): string | undefined {
  return given?.type === 'file' && PLAIN_FILE_NAME.test(given.fileName ?? '') ? given.fileName : undefined;
}

function lastName(path: string): string {
  return path.split(/[\\/]/).pop() as string;
}
