import { basename, dirname, join } from 'node:path';
import { groupBy, remembered } from '@reef/core/memo';
import { isFile, isFolder, stemOf } from '@reef/core/paths';
import { type CaseSpec, specOf } from '../case-spec.ts';
import { findCasesIn } from '../cases.ts';
import { rulesOf } from '../comparison.ts';
import { safeFileName } from '../names.ts';
import type { Problem } from '../problem.ts';
import type { FileSolver } from '../solvers.ts';
import type { Workspace } from '../workspace.ts';
import { readTaskFile, taskFileOf } from './companion.ts';
import { ForeignFolder } from './foreign-folder.ts';
import { ownHelpers } from './loose-helpers.ts';
import { looseRoleOf, SourceNames } from './loose-names.ts';
import { readLooseSettings } from './loose-settings.ts';

/** Whether the folder is only somewhere that files lie, and not laid out as one problem. */
export function isPlainFolder(folder: string): boolean {
  return !isFolder(join(folder, 'solvers')) && !isFile(join(folder, 'problem.json'));
}

/** A plain folder, in which each source is a problem: with the cases and helpers that are named for it, or for no other. */
export class LooseFolder {
  private readonly whole: Problem;
  private readonly names: SourceNames;
  private readonly references: FileSolver[];
  private readonly listsOnce: boolean;
  private sorted?: SortedCases;

  /** `listsOnce` is for a caller that asks for many sources, and saves no case. */
  constructor(whole: Problem, listsOnce: boolean) {
    this.whole = whole;
    this.listsOnce = listsOnce;
    this.names = new SourceNames(whole.solvers.map(({ path }) => path));
    this.references = whole.solvers.filter(({ path }) => looseRoleOf(path) === 'reference');
  }

  async problemOf(path: string): Promise<Problem> {
    const { whole, names } = this;
    const task = await cphTaskOf(path, whole.workspace);
    const own = await readLooseSettings(path, whole.workspace.context);
    return {
      ...whole,
      id: basename(path).normalize(),
      origin: task?.origin,
      settings: { ...task?.settings, ...whole.settings, ...own.settings },
      comparison: own.settings.compare ? rulesOf(own.settings.compare) : whole.comparison,
      warnings: [...whole.warnings, ...own.warnings],
      skipped: task?.skipped ?? [],
      misnamedFiles: whole.misnamedFiles.filter(({ cause }) => cause.kind !== 'no-language'),
      references: ownHelpers(path, names, this.references, whole.references),
      generators: ownHelpers(path, names, whole.generators),
      ownCaseName(name) {
        const stem = safeFileName(stemOf(path));
        const own = name.startsWith(`${stem}-`) ? name : `${stem}-${name}`;
        return names.otherOwnerOf(own, path) ? `${stem}/${name}` : own;
      },
      cases: () => {
        const { cases, warnings } = this.casesBeside(path);
        const ofTask = task?.cases().cases.map((spec) => ({ ...spec, name: `cph-${spec.name}` })) ?? [];
        return { cases: [...cases, ...this.casesInOwnFolder(path), ...ofTask], warnings };
      },
    };
  }

  /** Warns of the cases that only a neighbour's name takes away, such as a2 beside a second attempt a2.py. */
  private casesBeside(path: string): ReturnType<Problem['cases']> {
    if (!this.listsOnce || this.sorted === undefined) this.sorted = sortCases(this.whole.cases(), this.names);
    const { all, warnings, bySource, forAny } = this.sorted;
    const specs = [...new Set([...(bySource.get(path) ?? []), ...forAny])].sort((a, b) => a - b).map((at) => all[at]);
    const byOwner = groupBy(specs, ({ name }) => this.names.otherOwnerOf(name, path));
    const taken = [...byOwner].flatMap(([owner, theirs]) =>
      owner === undefined
        ? []
        : `${this.whole.workspace.context.show(path)} is not judged on the cases that are named for ${basename(owner)}: ${theirs.map(({ name }) => name).join(', ')}. To use those too, pass --cases with their folder.`,
    );
    return { cases: byOwner.get(undefined) ?? [], warnings: [...warnings, ...taken] };
  }

  private casesInOwnFolder(path: string): CaseSpec[] {
    const stem = stemOf(path);
    if (/^(cases|tests?|testcases|data)$/i.test(stem)) return [];
    const { cases } = findCasesIn(this.whole.workspace.context, join(this.whole.folder, stem));
    return cases.map((found) => specOf({ ...found, name: `${stem}/${found.name}` }));
  }
}

/** A folder's cases, with their places in `all`. */
interface SortedCases {
  all: CaseSpec[];
  warnings: string[];
  bySource: Map<string, number[]>;
  /** Those that are named for no solver, and those that differ from such a one only in a number. */
  forAny: number[];
}

function sortCases({ cases: all, warnings }: ReturnType<Problem['cases']>, names: SourceNames): SortedCases {
  const shapeOf = (name: string) => name.replace(/\d+/g, '0');
  const bySource = new Map<string, number[]>();
  const sharedShapes = new Set<string>();
  for (const [at, { name }] of all.entries()) {
    const sources = names.namedIn(name);
    for (const source of sources) remembered(bySource, source, () => []).push(at);
    if (sources.every(looseRoleOf)) sharedShapes.add(shapeOf(name));
  }
  return {
    all,
    warnings,
    bySource,
    forAny: all.flatMap(({ name }, at) => (sharedShapes.has(shapeOf(name)) ? at : [])),
  };
}

async function cphTaskOf(path: string, workspace: Workspace): Promise<Problem | undefined> {
  const source = new ForeignFolder(dirname(path));
  const { file } = taskFileOf(source, path);
  return file === undefined ? undefined : readTaskFile(source, file, workspace);
}
