import type { Command } from 'commander';
import { BUILD } from '../core/assets.ts';
import { shownPath } from '../core/paths.ts';
import { visibleLine } from '../core/visible.ts';
import { Session } from '../judge/session.ts';
import { currentWorkspace } from '../problem/workspace.ts';
import { stackMbFor } from '../process/stack-limit.ts';
import { indent, table } from '../report/table.ts';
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
  const { shortfall } = session.runner;
  const runner = shortfall ? 'execa' : 'supervisor';
  if (json) return printJson({ version: 1, ok: true, runner, languages });
  const stackMb = stackMbFor(Number.POSITIVE_INFINITY);
  say(
    `Reef ${BUILD.version} on ${process.platform} ${process.arch}`,
    `Workspace: ${workspace.root ?? 'none'}`,
    `Build cache: ${shownPath(workspace.cache.folder)}`,
    `Runs: ${runner}. ${shortfall ?? 'CPU time, wall time and peak memory are measured, and every limit is enforced.'}`,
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
