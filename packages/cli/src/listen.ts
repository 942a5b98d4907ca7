import type { AddressInfo } from 'node:net';
import { messageOf } from '@reef/core/errors';
import { Importer } from '@reef/harness/authoring/import/importer';
import { listen } from '@reef/harness/authoring/listen';
import { requireWorkspace } from '@reef/problem/workspace';
import type { Command } from 'commander';
import { examples, wholeNumber } from './flags.ts';
import { importLines } from './import-text.ts';
import { interruptSignal } from './interrupt.ts';
import { say, warn } from './output.ts';

export function define(command: Command): void {
  command
    .option(
      '--port <N>',
      'one of the ports that the extension posts to; 0 takes any free one',
      wholeNumber(0, 65_535),
      10_043,
    )
    .option('--language <NAME>', "the language of each problem's starter solver", 'typescript')
    .addHelpText('after', examples('reef listen --language cpp'))
    .action(receive);
}

async function receive({ port, language }: { port: number; language: string }): Promise<void> {
  const workspace = await requireWorkspace();
  const importer = new Importer(workspace, language);
  let queue = Promise.resolve();
  let waiting = 0;
  const server = await listen(port, workspace, {
    onRefused: (reason) => warn(`Refused a request: ${reason}`),
    onProblem(imported) {
      waiting++;
      queue = queue
        .then(async () => say(...importLines(await importer.add(imported))))
        // A contest arrives as several posts, which share one install.
        .finally(() => (--waiting === 0 ? importer.finish() : undefined))
        .catch((error) => warn(`${imported.id}: ${messageOf(error)}`));
    },
  });
  const interrupted = interruptSignal();
  say(
    `Listening on http://127.0.0.1:${(server.address() as AddressInfo).port}. Click the extension's button on a problem's page. Ctrl-C ends.`,
  );
  await new Promise((resolve) => interrupted.addEventListener('abort', resolve));
  server.close();
  await queue;
}
