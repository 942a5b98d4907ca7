import { join } from 'node:path';
import { BUILD } from '@reef/core/assets';
import { sizeOfTree } from '@reef/core/cache/file-state';
import { isFolder, shownPath } from '@reef/core/paths';
import { formatBytes } from '@reef/core/units';
import { visibleLine } from '@reef/core/visible';
import { Session } from '@reef/harness/judge/session';
import { CONFIG_FILE, currentWorkspace } from '@reef/problem/workspace';
import { indent, table } from '@reef/report/table';
import { stackMbFor } from '@reef/runner/stack-limit';
import type { Command } from 'commander';
import { examples } from './flags.ts';
import { paint, printJson, say } from './output.ts';

export function define(command: Command): void {
  command.option('--json', 'print the findings as JSON').addHelpText('after', examples('reef doctor')).action(doctor);
}

async function doctor({ json }: { json?: boolean }): Promise<void> {
  const workspace = await currentWorkspace();
  const session = await Session.open(workspace);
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
  if (json) return printJson({ version: 1, ok: true, runner, languages, caches });
  const stackMb = stackMbFor(Number.POSITIVE_INFINITY);
  say(
    `Reef ${BUILD.version} on ${process.platform} ${process.arch}`,
    `Workspace: ${workspace.root ?? 'none'}`,
    ...caches.map(
      ({ folder, bytes, limitMb }, at) =>
        `${at === 0 ? 'Build' : 'Shared'} cache: ${shownPath(folder)}, ${formatBytes(bytes)} of ${limitMb} MB`,
    ),
    ...workspace.collections.map((folder) => `Collection: ${folder}${isFolder(folder) ? '' : ' (missing)'}`),
    `Settings: ${join(workspace.configFolder ?? '', CONFIG_FILE)}`,
    `Runs: ${runner}. ${fallbackWarning ?? 'CPU time, wall time and peak memory are measured, and every limit is enforced.'}`,
    `Stack: as large as the memory limit, up to this system's ${stackMb} MB.`,
    'Languages:',
  );
  const rows = languages.map(({ name, extensions, found, detail }) => [
    visibleLine(name),
    visibleLine(extensions.join(' ')),
    found ? paint('green', 'found') : paint('yellow', 'missing'),
    visibleLine(detail),
  ]);
  process.stdout.write(`${indent(table(rows, 'llll').join('\n'))}\n`);
}
