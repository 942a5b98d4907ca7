import { findWorkspaceRoot } from '@reef/problem/workspace';
import { initWorkspace, updateWorkspace } from '../authoring/init.ts';
import type { Operation } from '../operation.ts';
import type { CallOptions } from '../options.ts';

export interface InitOptions extends CallOptions {
  folder: string;
  /** Replaces an existing workspace's copy of Reef with this one. */
  update?: boolean;
}

/** Makes a workspace, or updates one. Returns its folder. */
export async function init(operation: Operation, { folder, update }: InitOptions): Promise<string> {
  const { context } = operation;
  const path = context.resolve(folder || '.');
  if (update) operation.warn(...(await updateWorkspace(context, findWorkspaceRoot(path) ?? path)));
  else initWorkspace(path);
  return context.show(path);
}
