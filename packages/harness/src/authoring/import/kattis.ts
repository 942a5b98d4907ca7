import { basename, extname, join } from 'node:path';
import { ReefError } from '../../core/errors.ts';
import type { Entry } from '../../core/list-files.ts';
import { relativePath, shownPath } from '../../core/paths.ts';
import { type Language, languageOf } from '../../language/languages.ts';
import type { Comparison } from '../../problem/comparison.ts';
import {
  type HelperRole,
  MAX_MEMORY_LIMIT_MB,
  MAX_TIME_LIMIT_MS,
  type ProblemSettings,
} from '../../problem/settings.ts';
import type { Rejection } from '../../results/verdict.ts';
import { type Imported, limit, safeFileName, slug } from './imported.ts';
import type { Source } from './source.ts';

/** Kattis has no PE, MLE or OLE of its own, and counts them as these. */
const EXPECTED: Record<string, Rejection[] | 'rejected'> = {
  wrong_answer: ['WA', 'PE', 'OLE'],
  time_limit_exceeded: ['TLE'],
  run_time_error: ['RE', 'MLE'],
  brute_force: ['TLE', 'RE', 'MLE'],
  rejected: 'rejected',
};
const HEADER = /\.(h|hpp)$/;
const NOT_CARRIED = ['include', 'graders', 'generators', 'static_validator', 'answer_validators', 'submissions.yaml'];

interface Reading {
  source: Source;
  folder: string;
  languages: Language[];
  result: Imported;
}

/** A Kattis / ICPC problem package, legacy or 2025-09. */
export async function readKattis(source: Source, folder: string, languages: Language[]): Promise<Imported> {
  const config = await source.yaml(join(folder, 'problem.yaml'));
  const result: Imported = { id: slug(basename(folder)), settings: {}, items: [], skipped: [] };
  const reading = { source, folder, languages, result };
  const kinds = [config.type, config.validation].flatMap(wordsOf);
  const unjudgeable = kinds.find((kind) => kind === 'multi-pass' || kind === 'submit-answer');
  if (unjudgeable) throw new ReefError(`${shownPath(folder)} is a ${unjudgeable} problem, which Reef cannot judge.`);
  if (kinds.includes('scoring') || kinds.includes('score'))
    result.skipped.push('scores: every case is judged as pass or fail');

  const limits = Object(config.limits);
  const timeFile = join(folder, '.timelimit');
  const names = typeof config.name === 'object' ? Object(config.name) : { en: config.name };
  result.settings = {
    title: (names.en ?? Object.values(names)[0])?.toString(),
    timeLimitMs: limit(
      limits.time_limit ?? (source.has(timeFile) && source.content(timeFile)().toString()),
      1000,
      MAX_TIME_LIMIT_MS,
    ),
    memoryLimitMb: limit(limits.memory ?? 2048, 1, MAX_MEMORY_LIMIT_MB),
    outputLimitMb: limit(limits.output, 1, MAX_MEMORY_LIMIT_MB),
  };

  const flags = await validatorFlags(reading, config);
  const modern = source.files(join(folder, 'output_validator')).length > 0;
  const outputValidators = modern
    ? [programIn(reading, join(folder, 'output_validator'))]
    : programsIn(reading, 'output_validator', 'output_validators');
  const isLegacy = [undefined, 'legacy', 'legacy-icpc'].includes(config.problem_format_version as string);
  if (
    kinds.includes('custom') ||
    kinds.includes('interactive') ||
    modern ||
    (!isLegacy && outputValidators.length > 0)
  ) {
    // With the default comparison in its place, verdicts would be wrong.
    if (!addHelper(reading, kinds.includes('interactive') ? 'interactor' : 'checker', outputValidators, flags)) {
      throw new ReefError(
        `${shownPath(folder)} needs its output validator, but that is not one source file in a language that Reef has.`,
      );
    }
  } else result.settings.compare = comparisonOf(flags, result.skipped);
  addHelper(reading, 'validator', programsIn(reading, 'input_validators', 'input_format_validators'), []);
  addCases(reading);
  addSubmissions(reading);
  const present = [...source.entries(folder), ...source.files(join(folder, 'submissions'))].map(({ name }) => name);
  result.skipped.push(
    ...present.filter((name) => NOT_CARRIED.includes(name)).map((name) => `${name}, which Reef has no place for`),
  );
  return result;
}

function wordsOf(value: unknown): string[] {
  return [value ?? []]
    .flat()
    .flatMap((part) => String(part).split(/\s+/))
    .filter(Boolean);
}

/** Reef compares all of a problem's cases alike, so the secret group's flags stand for all. */
async function validatorFlags({ source, folder, result }: Reading, config: Record<string, unknown>): Promise<string[]> {
  const byFile = new Map<string, string[]>();
  for (const path of source.filesDeep(join(folder, 'data'))) {
    const group = path.endsWith('.yaml') ? await source.yaml(path) : {};
    const own = group.output_validator_args ?? group.output_validator_flags;
    if (own !== undefined) byFile.set(relativePath(folder, path), wordsOf(own));
  }
  const main =
    ['data/secret/', 'data/']
      .flatMap((group) => ['test_group.yaml', 'testdata.yaml'].map((name) => byFile.get(group + name)))
      .find(Boolean) ?? [];
  for (const [path, own] of byFile)
    if (String(own) !== String(main)) result.skipped.push(`the validator flags in ${path}, which differ from the rest`);
  return [...wordsOf(config.validator_flags), ...main];
}

function comparisonOf(flags: string[], skipped: string[]): Comparison {
  const rules: Comparison = { mode: 'tokens', ignoreCase: true };
  for (let at = 0; at < flags.length; at++) {
    const tolerance = /^float_(absolute_|relative_)?tolerance$/.exec(flags[at]);
    if (flags[at] === 'case_sensitive') rules.ignoreCase = false;
    else if (flags[at] === 'space_change_sensitive') rules.mode = 'exact';
    else if (tolerance && Number.isFinite(Number(flags[at + 1])) && Number(flags[at + 1]) >= 0) {
      const value = Number(flags[++at]);
      if (tolerance[1] !== 'relative_') rules.absolute = value;
      if (tolerance[1] !== 'absolute_') rules.relative = value;
    } else skipped.push(`the validator flag "${flags[at]}"`);
  }
  return rules;
}

/** A program is one source file, perhaps in a folder with headers. `main` is absent when it is anything else. */
interface KattisProgram {
  name: string;
  main?: Entry;
  headers: Entry[];
}

function programIn({ source, languages }: Reading, path: string): KattisProgram {
  const files = source.files(path);
  const sources = files.filter(({ name }) => languageOf(name, languages));
  return {
    name: basename(path),
    main: sources.length === 1 ? sources[0] : undefined,
    headers: files.filter(({ name }) => HEADER.test(name)),
  };
}

function programsIn(reading: Reading, ...folders: string[]): KattisProgram[] {
  return folders.flatMap((name) => {
    const entries = reading.source.entries(join(reading.folder, name));
    const headers = entries.filter((entry) => HEADER.test(entry.name));
    return entries
      .filter((entry) => !headers.includes(entry))
      .map((entry) => (entry.isFolder ? programIn(reading, entry.path) : { name: entry.name, main: entry, headers }));
  });
}

function addHeaders({ source, result }: Reading, { headers }: KattisProgram): void {
  for (const { name, path } of headers)
    result.items.push({ kind: 'file', path: `src/${safeFileName(name)}`, content: source.content(path) });
}

function addHelper(reading: Reading, role: HelperRole, programs: KattisProgram[], args: string[]): boolean {
  const { source, languages, result } = reading;
  const chosen = programs.find(({ main }) => main && languageOf(main.name, languages));
  for (const other of programs)
    if (other !== chosen)
      result.skipped.push(`the ${role} ${other.name}: Reef takes one, of one source file in a language that it has`);
  if (chosen?.main === undefined) return false;
  result.items.push({
    kind: 'file',
    path: role + extname(chosen.main.name),
    content: source.content(chosen.main.path),
  });
  addHeaders(reading, chosen);
  result.settings[role] = { protocol: 'kattis', ...(args.length > 0 && { args }) } satisfies ProblemSettings['checker'];
  return true;
}

function addCases({ source, folder, result }: Reading): void {
  const data = join(folder, 'data');
  for (const path of ['sample', 'secret'].flatMap((group) => source.filesDeep(join(data, group)))) {
    if (/\.files\//.test(relativePath(data, path)))
      result.skipped.push(`${relativePath(folder, path)}: a case is only its standard input`);
    else if (path.endsWith('.in')) {
      const answerPath = `${path.slice(0, -3)}.ans`;
      const name = safeFileName(relativePath(data, path).slice(0, -3));
      result.items.push({
        kind: 'case',
        name,
        input: source.content(path),
        answer: source.has(answerPath) ? source.content(answerPath) : undefined,
      });
    }
  }
}

function addSubmissions(reading: Reading): void {
  const { source, folder, result } = reading;
  for (const { name: group } of source.entries(join(folder, 'submissions')).filter(({ isFolder }) => isFolder)) {
    for (const program of programsIn(reading, `submissions/${group}`)) {
      const { name, main } = program;
      if (main === undefined || (group !== 'accepted' && !Object.hasOwn(EXPECTED, group))) {
        result.skipped.push(
          `submissions/${group}/${name}, which ${main ? 'has no verdict that Reef knows' : 'is not one source file'}`,
        );
        continue;
      }
      const fileName = safeFileName(name === main.name ? name : name + extname(main.name));
      result.items.push({
        kind: 'solver',
        fileName,
        content: source.content(main.path),
        accepted: group === 'accepted',
        expect: EXPECTED[group],
      });
      addHeaders(reading, program);
    }
  }
}
