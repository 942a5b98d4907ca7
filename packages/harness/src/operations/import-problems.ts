import { ReefError } from '@reef/core/errors';
import { counted } from '@reef/core/units';
import { discover } from '@reef/problem/formats/discover';
import type { ImportDocument, ImportResult } from '@reef/results/import-document';
import { Importer } from '../authoring/import/importer.ts';
import type { Operation } from '../operation.ts';
import type { CallOptions } from '../options.ts';

/** The source that is being imported, and its place among all of them, from 1. */
export interface ImportStep {
  path: string;
  position: number;
  total: number;
}

export interface ImportOptions extends CallOptions {
  paths: string[];
  /** The problem's id, where the paths hold one problem. */
  id?: string;
  /** The starter's language, for a problem that comes with no solver. */
  language: string;
  onStart(step: ImportStep): void;
  onImported(result: ImportResult, step: ImportStep): void;
  onError(message: string): void;
}

/** Copies other tools' problems into the workspace. One that fails does not stop the rest. */
export async function importProblems(operation: Operation, options: ImportOptions): Promise<ImportDocument> {
  const { context } = operation;
  const { paths, id } = options;
  const workspace = await operation.workspaces.required();
  const importer = new Importer(operation, workspace, options.language);
  const sources = paths.map((path) => discover(path, workspace));
  const [found, foreign] = [sources.flatMap((one) => one.found), sources.flatMap((one) => one.foreign)];
  if (id !== undefined && found.length > 1)
    throw new ReefError(`--id names one problem, but there are ${found.length} in ${paths.join(', ')}.`);
  const document: ImportDocument = { imported: [], errors: [] };
  for (const [at, { path, read }] of found.entries()) {
    const step = { path: context.show(path), position: at + 1, total: found.length };
    options.onStart(step);
    try {
      const result = await importer.add(await read(), id);
      document.imported.push(result);
      options.onImported(result, step);
    } catch (error) {
      if (!(error instanceof ReefError)) throw error;
      const cause = context.messageOf(error);
      const message = cause.includes(step.path) ? cause : `${step.path}: ${cause}`;
      document.errors.push({ message });
      options.onError(message);
    }
    await operation.checkpoint();
  }
  await importer.finish();
  operation.warn(...sources.flatMap(({ source }) => source.refusals(context.show).map((note) => `${note}.`)));
  if (foreign.length > 0)
    operation.warn(
      `Left out ${counted(foreign.length, 'problem')} from other sites than Baekjoon, Programmers and SWEA, such as ${context.show(foreign[0])}.`,
    );
  const bare = [...new Map(document.imported.map((one) => [one.id, one.hasCases])).values()].filter(
    (hasCases) => !hasCases,
  ).length;
  if (bare > 0)
    operation.warn(
      `No cases came with ${counted(bare, 'problem')}. "reef test" reports an error for a problem with no case. Add one with "reef case".`,
    );
  return document;
}
