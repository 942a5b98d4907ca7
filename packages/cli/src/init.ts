import type { Command } from 'commander';
import { examples } from './flags.ts';
import { say } from './output.ts';
import { perform } from './perform.ts';
import { ProgressView } from './progress.ts';

export function define(command: Command): void {
  command
    .argument('[DIR]', 'where to make it', '.')
    .option('--update', "replace an existing workspace's copy of Reef with this one")
    .addHelpText('after', examples('reef init solutions'))
    .action(init);
}

async function init(folder: string, { update }: { update?: boolean }): Promise<void> {
  const made = await perform((engine, signal) =>
    engine.init({ folder, update, signal, onEvent: new ProgressView().onEvent }),
  );
  if (update) return say('Updated packages/harness.');
  say(
    `Made a workspace in ${made === '.' ? 'this folder' : made}. There:`,
    '  reef new 1000    adds a problem',
    '  npm start        installs turbo, writes the lockfile and judges everything',
  );
}
