import { resolve } from 'node:path';
import { shownPath } from '@reef/core/paths';
import { initWorkspace, updateWorkspace } from '@reef/harness/authoring/init';
import { findWorkspaceRoot } from '@reef/problem/workspace';
import type { Command } from 'commander';
import { examples } from './flags.ts';
import { say } from './output.ts';

export function define(command: Command): void {
  command
    .argument('[DIR]', 'where to make it', '.')
    .option('--update', "replace an existing workspace's copy of Reef with this one")
    .addHelpText('after', examples('reef init solutions'))
    .action(init);
}

async function init(folder: string, { update }: { update?: boolean }): Promise<void> {
  if (update) {
    await updateWorkspace(findWorkspaceRoot(folder) ?? resolve(folder));
    return say('Updated packages/harness.');
  }
  initWorkspace(resolve(folder));
  say(
    `Made a workspace in ${folder === '.' ? 'this folder' : shownPath(resolve(folder))}. There:`,
    '  reef new 1000    adds a problem',
    '  npm start        installs turbo, writes the lockfile and judges everything',
  );
}
