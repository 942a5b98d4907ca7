import { existsSync, readFileSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { hashOf } from '@reef/core/hash';
import { listEntries, listFiles } from '@reef/core/list-files';
import { isFile, relativePath, stemOf } from '@reef/core/paths';
import { readBytes } from '@reef/core/read-file';
import { writeAtomically } from '@reef/core/write-file';
import { languageOf } from '@reef/languages/languages';
import { SOURCE_LIMIT_MB } from '@reef/languages/program';
import type { SourceFile } from '@reef/languages/source-file';
import { contentOf, isSourceLike, routeOfPart } from '@reef/languages/source-file';
import { expectationOf } from '@reef/problem/expectation';
import { isForeign } from '@reef/problem/foreign-programs';
import { readProblemSettings } from '@reef/problem/formats/reef';
import { nameGiver, safeFileName } from '@reef/problem/names';
import { originOfSettings, sameOrigin } from '@reef/problem/origin';
import type { Header, Helper, Problem } from '@reef/problem/problem';
import type { HelperRole, ProblemSettings } from '@reef/problem/settings';
import type { FileSolver } from '@reef/problem/solvers';
import type { SettingsEdit } from '../edit-settings.ts';
import { editSettings } from '../edit-settings.ts';
import type { ImportRecord } from './import-record.ts';

/** What an import has to tell. */
export interface Notes {
  skipped: string[];
  warnings: string[];
}

/** Adds a problem's settings, solvers and programs to a problem folder. It only ever adds: no file or value is replaced. */
export class Merge {
  readonly added = { solvers: 0, files: 0 };
  private readonly folder: string;
  private readonly record: ImportRecord;
  private readonly problem: Problem;
  private readonly notes: Notes;
  private readonly edits: SettingsEdit[] = [];
  private current: ProblemSettings = {};

  constructor(folder: string, record: ImportRecord, problem: Problem, notes: Notes) {
    this.folder = folder;
    this.record = record;
    this.problem = problem;
    this.notes = notes;
  }

  async run(): Promise<void> {
    const { settings, origin, solvers, generators, planGenerators, checker, interactor, validators } = this.problem;
    this.current = await readProblemSettings(this.folder);
    const implied = originOfSettings({ ...settings, ...this.current }, basename(this.folder));
    const isKnown = this.current.origin !== undefined || sameOrigin(origin, implied);
    const plan = this.withoutStoredCases(settings.plan);
    try {
      for (const [name, value] of Object.entries({
        ...settings,
        plan,
        origin: isKnown ? undefined : origin,
      }))
        await this.offer(name, value);
      for (const solver of solvers) await this.addSolver(solver);
      await this.addReferences();
      for (const generator of [...generators, ...planGenerators])
        await this.addFile(generator, `generators/${safeFileName(basename(generator.path))}`);
      for (const header of this.problem.headers ?? []) await this.addHeader(header);
      if (checker) await this.addHelper('checker', checker);
      if (interactor) await this.addHelper('interactor', interactor);
      if (validators.length > 0) await this.addHelper('validator', validators[0]);
      await this.addMoreValidators(validators.slice(1));
    } finally {
      await editSettings(this.folder, this.edits);
      this.record.save();
    }
  }

  /** A place to start writing. It is not named `reference`, which would make it the source of answers. */
  async addStarter({ extension, content }: { extension: string; content: string | Buffer }): Promise<void> {
    await this.record.once(hashOf('solver', `mine${extension}`, Buffer.from(content)), () => {
      if (this.solverFiles().length > 0) return true;
      writeAtomically(join(this.folder, 'solvers', `mine${extension}`), content);
      this.added.solvers++;
      return true;
    });
  }

  /** An earlier import may have stored what is now planned. */
  private withoutStoredCases(plan: ProblemSettings['plan']): ProblemSettings['plan'] {
    const left = plan?.filter(({ name }) => !existsSync(join(this.folder, 'cases', `${name}.in`)));
    return left?.length ? left : undefined;
  }

  private async offer(name: string, value: unknown): Promise<void> {
    if (value === undefined) return;
    await this.record.once(hashOf(name, JSON.stringify(value)), () => {
      const own = this.current[name as keyof ProblemSettings];
      if (own === undefined) this.edits.push([[name], value]);
      else if (!['title', 'url'].includes(name) && JSON.stringify(own) !== JSON.stringify(value))
        this.notes.skipped.push(`${name} ${JSON.stringify(value)}: problem.json keeps its ${JSON.stringify(own)}`);
      return true;
    });
  }

  private async addSolver(solver: FileSolver): Promise<void> {
    const fileName = solver.copyAs ?? safeFileName(basename(solver.path));
    await this.record.once(keyOf('solver', fileName, solver), () => {
      const twin = this.copyOf(solver);
      if (twin !== undefined && solver.expectedRejections.length > 0)
        this.notes.skipped.push(
          `the solver ${solver.name} with its expected verdicts, since it is the same program as ${twin}`,
        );
      if (twin !== undefined) return true;
      const isFirst = solver === this.problem.references[0];
      const stems = this.solverFiles().map(stemOf);
      const stem = stemOf(fileName) === 'reference' && !isFirst ? 'reference-imported' : stemOf(fileName);
      const name =
        isFirst && !stems.some((own) => own.toLowerCase() === 'reference') ? 'reference' : nameGiver(stems)(stem);
      this.write(solver, `solvers/${name}${extname(fileName)}`);
      const expected = expectationOf(solver);
      if (expected !== 'AC' || name.startsWith('wrong-')) this.edits.push([['expect', name], expected]);
      this.added.solvers++;
      return true;
    });
  }

  /** The source's own references are the ones to trust, whatever was imported or written before them. */
  private async addReferences(): Promise<void> {
    const names = this.problem.references.map((solver) => this.copyOf(solver));
    const [first] = names;
    if (first === undefined || String(names) === 'reference' || this.current.references !== undefined) return;
    const before = this.edits.length;
    await this.offer('references', [...new Set(names.filter(Boolean))]);
    if (
      this.edits.length > before &&
      first !== 'reference' &&
      this.solverFiles().some((path) => stemOf(path) === 'reference')
    )
      this.notes.warnings.push(
        `the source's own ${first} now computes answers, and not "reference". "references" in problem.json says so.`,
      );
  }

  private async addHelper(role: HelperRole, helper: Helper): Promise<void> {
    const path = role + extname(helper.path);
    const rival = listFiles(this.folder).find((file) => stemOf(file) === role);
    await this.addFile(helper, path, rival);
    const own = helperSettings(helper, this.problem);
    if (holds(join(this.folder, path), helper) && Object.keys(own).length > 0) await this.offer(role, own);
  }

  private async addMoreValidators(validators: Helper[]): Promise<void> {
    const given = [];
    for (const [at, helper] of validators.entries()) {
      const file = `validators/${at + 2}-${safeFileName(basename(helper.path))}`;
      await this.addFile(helper, file);
      if (holds(join(this.folder, file), helper)) given.push({ file, ...helperSettings(helper, this.problem) });
    }
    if (given.length > 0) await this.offer('moreValidators', given);
  }

  private async addHeader({ content, copyAs }: Header): Promise<void> {
    if (content.kind === 'file') return this.addFile({ path: content.path }, copyAs);
    await this.record.once(hashOf('file', copyAs, content.text), () => {
      const path = join(this.folder, copyAs);
      if (!existsSync(path)) {
        writeAtomically(path, content.text);
        this.record.addForeign(copyAs);
        this.added.files++;
      } else if (readFileSync(path, 'utf8') !== content.text)
        this.notes.skipped.push(`${copyAs}: the problem keeps its own`);
      return true;
    });
  }

  private async addFile(source: SourceFile, path: string, rival = join(this.folder, path)): Promise<void> {
    await this.record.once(keyOf('file', path, source), () => {
      if (!existsSync(rival)) {
        this.write(source, path);
        this.added.files++;
      } else if (!holds(rival, source))
        this.notes.skipped.push(`${path}: the problem keeps its own ${basename(rival)}`);
      return true;
    });
  }

  /** A program's other files get a folder of their own, since two programs may each have a util.h. */
  private write(source: SourceFile, path: string): void {
    const { language, standard, parts = [], headersAt } = source;
    const taken = listEntries(join(this.folder, 'src')).map(({ name }) => name);
    const folder = parts.length > 0 ? `src/${nameGiver(taken)(stemOf(path))}` : undefined;
    if (isForeign(this.problem, source)) this.record.addForeign(path);
    for (const part of parts)
      writeAtomically(join(this.folder, folder as string, routeOfPart(source, part)), contentOf(source, part));
    writeAtomically(join(this.folder, path), contentOf(source, source.path));
    if (standard !== undefined) this.edits.push([['standards', path], standard]);
    if (language ?? folder ?? headersAt)
      this.edits.push([['sources', path], { language, folder: folder ?? headersAt }]);
  }

  private solverFiles(): string[] {
    return listFiles(join(this.folder, 'solvers'));
  }

  /** The name of the solver here that is the same program. */
  private copyOf(solver: FileSolver): string | undefined {
    const hasSameParts = (path: string) => {
      const route = relativePath(this.folder, path);
      const edited = this.edits.find(([place]) => String(place) === `sources,${route}`)?.[1] as
        | { folder?: string }
        | undefined;
      const { folder = 'src' } = edited ?? this.current.sources?.[route] ?? {};
      return (solver.parts ?? []).every((part) =>
        holds(join(this.folder, folder, routeOfPart(solver, part)), solver, part),
      );
    };
    const copy = this.solverFiles().find((path) => holds(path, solver) && hasSameParts(path));
    return copy && stemOf(copy);
  }
}

/** A main file's name and text do not tell two program folders apart, so further sources count too. */
function keyOf(kind: string, name: string, source: SourceFile): string {
  const others = (source.parts ?? []).filter(isSourceLike).map((part) => contentOf(source, part));
  return hashOf(kind, name, readBytes(source.path, SOURCE_LIMIT_MB), ...others);
}

function helperSettings(
  { path, protocol, args, trim }: Helper,
  { workspace }: Problem,
): NonNullable<ProblemSettings['checker']> {
  const isImplied = protocol === 'testlib' && !languageOf(path, workspace.languages)?.isCheckFunction;
  return {
    ...(protocol !== 'function' && !isImplied && { protocol }),
    ...(args.length > 0 && { args }),
    ...(trim && { trim }),
  };
}

function holds(path: string, source: SourceFile, file = source.path): boolean {
  return isFile(path) && readFileSync(path).equals(contentOf(source, file));
}
