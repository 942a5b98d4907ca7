import { importLines } from '@reef/report/import-text';
import type { Command } from 'commander';
import { examples, wholeNumber } from './flags.ts';
import { say } from './output.ts';
import { perform } from './perform.ts';
import { ProgressView } from './progress.ts';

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

async function receive(flags: { port: number; language: string }): Promise<void> {
  await perform((engine, signal) =>
    engine.listen({
      ...flags,
      signal,
      onEvent: new ProgressView().onEvent,
      onListening: (port) =>
        say(`Listening on http://127.0.0.1:${port}. Click the extension's button on a problem's page. Ctrl-C ends.`),
      onImported: (result) => say(...importLines(result)),
    }),
  );
}
