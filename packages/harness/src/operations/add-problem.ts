import { newProblem } from '../authoring/new-problem.ts';
import type { Operation } from '../operation.ts';
import type { CallOptions } from '../options.ts';

export interface AddProblemOptions extends CallOptions {
  id: string;
  title?: string;
  url?: string;
  timeLimitMs?: number;
  memoryLimitMb?: number;
  function?: string;
  /** The first solver's language, by name or extension. */
  language?: string;
}

/** Makes a problem package. Returns its folder, and the files in it. */
export async function addProblem(
  { context, workspaces }: Operation,
  options: AddProblemOptions,
): Promise<{ folder: string; paths: string[] }> {
  const { id, title, url, timeLimitMs, memoryLimitMb, language } = options;
  const settings = { title, url, timeLimitMs, memoryLimitMb, function: options.function };
  const { folder, paths } = await newProblem(await workspaces.required(), id, settings, language);
  return { folder: context.show(folder), paths: paths.sort() };
}
