import { join } from 'node:path';
import { BUILD } from '@reef/core/assets';
import { sizeOfTree } from '@reef/core/cache/file-state';
import { isFolder } from '@reef/core/paths';
import { CONFIG_FILE } from '@reef/problem/workspace';
import type { DoctorDocument, Installation } from '@reef/results/doctor-document';
import { findSandboxSupport } from '@reef/runner/sandbox-support';
import { stackMbFor } from '@reef/runner/stack-limit';
import { Session } from '../judge/session.ts';
import type { Operation } from '../operation.ts';

/** Finds the toolchains and the caches, and how runs are measured. */
export async function doctor(operation: Operation): Promise<{ document: DoctorDocument; installation: Installation }> {
  const workspace = await operation.workspaces.current();
  const session = await Session.open(operation, { ...workspace, sandbox: 'none' });
  const languages = await Promise.all(
    workspace.languages.map(async (language) => {
      const toolchain = await session.builder(workspace).toolchain(language);
      const { name, extensions } = language;
      return {
        name,
        extensions,
        found: toolchain.found,
        detail: toolchain.found ? toolchain.version : toolchain.message,
      };
    }),
  );
  const { fallbackWarning } = session.runner;
  const runner = fallbackWarning ? 'execa' : 'supervisor';
  const caches = [...new Set([workspace.cache, workspace.sharedCache])].map(({ folder, limitMb }) => ({
    folder,
    bytes: sizeOfTree(folder),
    limitMb,
  }));
  const { isWhole: available, detail } = await findSandboxSupport(operation.context, workspace.sharedCache);
  const installation = {
    reefVersion: BUILD.version,
    system: `${process.platform} ${process.arch}`,
    workspace: workspace.root,
    configFile: join(workspace.configFolder, CONFIG_FILE),
    collections: workspace.collections.map((folder) => ({ folder, found: isFolder(folder) })),
    fallbackWarning,
    largestStackMb: stackMbFor(Number.POSITIVE_INFINITY),
  };
  return {
    document: { version: 1, ok: true, runner, sandbox: { available, detail }, languages, caches },
    installation,
  };
}
