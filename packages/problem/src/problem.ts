import { join } from 'node:path';
import { ReefError } from '@reef/core/errors';
import type { SourceFile } from '@reef/languages/source-file';
import type { CaseSpec, CaseText } from './case-spec.ts';
import type { ComparisonRules } from './comparison.ts';
import { rulesOf } from './comparison.ts';
import { type MisnamedFile, misnamedFileText } from './formats/misnamed-files.ts';
import type { Origin } from './origin.ts';
import type { ProblemSettings } from './settings.ts';
import type { FileSolver } from './solvers.ts';
import type { Workspace } from './workspace.ts';

/** A checker, an interactor or a validator. */
export interface Helper extends SourceFile {
  /** `function` is a checker that defines `check`. */
  protocol: 'testlib' | 'kattis' | 'function';
  args: string[];
  /** Whether a checker gets outputs without the white space at the ends of their lines, and at their own ends. */
  trim?: boolean;
}

/** A program that prints an input for the seed that it is given. */
export interface GeneratorProgram extends SourceFile {
  name: string;
}

/** The limit is `factor` times the slowest run of `solvers`, rounded up to a whole number of steps. */
export interface TimeLimitRule {
  solvers: FileSolver[];
  factor: number;
  stepMs: number;
}

export interface Header {
  content: CaseText;
  /** Where an import puts it, from the problem's folder. */
  copyAs: string;
}

export interface ForeignPrograms {
  /** The collection or the package, which they may read. */
  root: string;
  /** The files and folders that hold them. */
  paths: string[];
}

/** A problem is data: where its parts lie and what they mean, in whichever format it was found. Nothing has been run. */
export interface Problem {
  id: string;
  /** Which problem this is, if that is known. */
  origin?: Origin;
  folder: string;
  /** Set if it was named by a solver's file, which is then its only solver. */
  looseFile?: string;
  workspace: Workspace;
  settings: ProblemSettings;
  /** Set if its time limit must be measured before anything is judged. */
  timeLimitRule?: TimeLimitRule;
  comparison: ComparisonRules;
  solvers: FileSolver[];
  /** The solvers that are trusted to be right. The first that can be built computes answers. */
  references: FileSolver[];
  checker?: Helper;
  /** Set if right outputs may differ from the answer, and no checker says which. */
  lacksChecker?: boolean;
  interactor?: Helper;
  validators: Helper[];
  generators: GeneratorProgram[];
  /** The generators that only the plan calls. */
  planGenerators: GeneratorProgram[];
  descriptionPath?: string;
  benchPath?: string;
  /** Where all of its programs find headers and modules. */
  includeFolders: string[];
  /** Set if some of its programs are other people's. */
  foreign?: ForeignPrograms;
  /** The headers that its own programs share. */
  headers?: Header[];
  /** Headers that many problems share, such as testlib.h. */
  libraries: string[];
  /** Where else installed packages are, for a problem that was never installed itself. */
  nodePaths?: string[];
  /** Listed only when they are asked for, since `--cases` may replace them. */
  cases(): { cases: CaseSpec[]; warnings: string[] };
  /** The folder whose `cases/` takes new ones. Another tool's problem has none, and is never written to. */
  saveTo?: string;
  /** Where other problems share that folder: the form of a case's name that makes it this one's alone. */
  ownCaseName?(name: string): string;
  misnamedFiles: MisnamedFile[];
  warnings: string[];
  /** What its format says, and Reef does not carry over. */
  skipped: string[];
}

/** A problem with these parts and no others. */
export function makeProblem(
  parts: Pick<Problem, 'id' | 'folder' | 'workspace' | 'settings'> & Partial<Problem>,
): Problem {
  return {
    comparison: rulesOf(parts.settings.compare ?? 'lines'),
    solvers: [],
    references: [],
    validators: [],
    generators: [],
    planGenerators: [],
    includeFolders: parts.workspace.root === undefined ? [] : [join(parts.workspace.root, 'include')],
    libraries: [],
    cases: () => ({ cases: [], warnings: [] }),
    misnamedFiles: [],
    warnings: [],
    skipped: [],
    ...parts,
  };
}

/** Everything that the user should hear of before trusting its verdicts. */
export function warningsOf({ id, workspace, misnamedFiles, warnings, skipped }: Problem): string[] {
  return [
    ...misnamedFiles.map((file) => misnamedFileText(file, workspace.context.show(file.path))),
    ...warnings,
    ...skipped.map((note) => `${id}: not carried over: ${note}`),
  ];
}

export function folderToSaveIn({ id, saveTo }: Problem): string {
  if (saveTo !== undefined) return saveTo;
  throw new ReefError(`${id} is in another tool's format, and Reef writes nothing there. Import it to add cases.`);
}
