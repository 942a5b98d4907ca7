import { basename, dirname, extname, join } from 'node:path';
import type { Entry } from '../../core/list-files.ts';
import { ancestors, isFile, stemOf } from '../../core/paths.ts';
import { type Language, languageOf } from '../../language/languages.ts';
import { MAX_MEMORY_LIMIT_MB, MAX_TIME_LIMIT_MS } from '../../problem/settings.ts';
import { type Imported, type Item, limit, safeFileName, slug } from './imported.ts';
import { Source } from './source.ts';

const TESTLIB = 'third_party/testlib/testlib.h';
const DEFAULT_STANDARD = 23;

export function isTestcaseAc(folder: string, files: Entry[]): boolean {
  const inLayout = basename(dirname(dirname(folder))) === 'testcase';
  return files.some(({ name }) => inLayout || /^(metadata\.yaml$|(correct|generator|singlegen)[^/]*\.\w+$)/.test(name));
}

export async function readTestcaseAc(source: Source, folder: string, languages: Language[]): Promise<Imported> {
  const metadata = await source.yaml(join(folder, 'metadata.yaml'));
  const files = source.files(folder);
  const skipped: string[] = [];
  const named = (name: string) => files.find((file) => file.name === name);
  const answerName = (name: string) =>
    name.includes('.in') && !name.startsWith('singlegen') ? name.replace('.in', '.out') : `${name}.out`;
  const answerOf = (name: string) => named(answerName(name)) ?? named(`${stemOf(name)}.out`);
  const isAnswer = ({ name }: Entry) => files.some((file) => file.name !== name && answerOf(file.name)?.name === name);
  const isCpp = ({ name }: Entry) => languageOf(name, languages)?.kind === 'cpp';

  // C++ first, so that the quickest of the correct solvers becomes the reference.
  const items = files
    .toSorted((a, b) => Number(isCpp(b)) - Number(isCpp(a)))
    .flatMap((file): Item[] => {
      const { name, path } = file;
      if (name === 'metadata.yaml' || isAnswer(file)) return [];
      const content = source.content(path);
      const answerFile = answerOf(name);
      const answer = answerFile && source.content(answerFile.path);
      const tag = /^cpp(\d\d)/.exec(String((metadata.codes as Record<string, unknown> | undefined)?.[name]))?.[1];
      const standard = isCpp(file) ? Number(tag ?? DEFAULT_STANDARD) : undefined;
      const fileName = safeFileName(name);
      const runnable = languageOf(name, languages) !== undefined;
      if (/^(correct|rejected)/.test(name) && !/\.(txt|in|out)$/.test(name)) {
        return [
          {
            kind: 'solver',
            fileName,
            content,
            standard,
            ...(name.startsWith('correct') ? { accepted: true } : { expect: 'rejected' }),
          },
        ];
      }
      if (runnable && name.startsWith('generator'))
        return [{ kind: 'file', path: `generators/${fileName}`, content, standard }];
      if (runnable && name.startsWith('singlegen'))
        return [{ kind: 'printed-case', name: stemOf(fileName), fileName, program: content, standard, answer }];
      if (runnable && /^(validator|checker)\.\w+$/.test(name)) return [{ kind: 'file', path: name, content, standard }];
      if (/^\.(h|hpp)$/.test(extname(name))) return [{ kind: 'file', path: `src/${fileName}`, content }];
      if (!runnable && !name.includes('.out') && (/^testcase|\.in/.test(name) || /^singlegen.*\.txt$/.test(name))) {
        return [
          { kind: 'case', name: fileName.replace(/\.in(?=\.|$)/, '').replace(/\.txt$/, ''), input: content, answer },
        ];
      }
      skipped.push(`${name} is not a file that Reef can use`);
      return [];
    });

  if (
    metadata.isSpecialJudge === true &&
    !items.some((item) => item.kind === 'file' && item.path.startsWith('checker.'))
  ) {
    skipped.push('it needs a checker and has none, so right answers that differ from the stored ones will be rejected');
  }
  if (metadata.outputOnly === true) skipped.push('it is output-only, and Reef judges programs');
  const checkout = ancestors(folder).find(
    (above) => isFile(join(above, TESTLIB)) && new Source(above).allows(join(above, TESTLIB)),
  );
  const usesTestlib = items.some((item) => item.kind === 'file' && item.content().includes('testlib.h'));
  if (usesTestlib && checkout === undefined)
    skipped.push(`${TESTLIB} was not found above it: put testlib.h in the workspace's include/`);
  const site = basename(dirname(dirname(folder))) === 'testcase' ? basename(dirname(folder)) : 'boj';
  const text = (value: unknown) => (value === undefined || value === null ? undefined : String(value));
  return {
    id: slug(['boj', 'baekjoon'].includes(site) ? basename(folder) : `${site}-${basename(folder)}`),
    settings: {
      title: text(metadata.title),
      url: text(metadata.externalLink),
      timeLimitMs: limit(metadata.timeLimitMs, 1, MAX_TIME_LIMIT_MS),
      memoryLimitMb: limit(metadata.memoryLimitMb, 1, MAX_MEMORY_LIMIT_MB),
    },
    items,
    headers: checkout === undefined ? undefined : { 'testlib.h': source.content(join(checkout, TESTLIB)) },
    skipped,
  };
}
