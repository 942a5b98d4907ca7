import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import type { ImportResult } from '@reef/results/import-document';
import { Importer } from '../authoring/import/importer.ts';
import { LooseImporter } from '../authoring/import/loose-importer.ts';
import { listen as startServer } from '../authoring/listen.ts';
import type { Operation } from '../operation.ts';
import type { CallOptions } from '../options.ts';

/** How long the problems that have arrived may still take after an abort. */
const WIND_UP_MS = 120_000;

export interface ListenOptions extends CallOptions {
  /** 0 takes any free one. */
  port: number;
  /** The language of each problem's starter solver. */
  language: string;
  onListening(port: number): void;
  onImported(result: ImportResult): void;
}

/** Imports the problems that Competitive Companion posts, until it is aborted. With no workspace, they become loose files. */
export async function listen(operation: Operation, options: ListenOptions): Promise<void> {
  const { context, signal } = operation;
  const workspace = await operation.workspaces.current();
  const importer =
    workspace.root === undefined
      ? new LooseImporter(operation, workspace, options.language)
      : new Importer(operation, await operation.workspaces.required(), options.language);
  let queue = Promise.resolve();
  let waiting = 0;
  const server = await startServer(options.port, workspace, {
    onRefused: (reason) => operation.warn(`Refused a request: ${reason}`),
    onProblem(imported) {
      waiting++;
      queue = queue
        .then(async () => options.onImported(await importer.add(imported)))
        // A contest arrives as several posts, which share one install.
        .finally(() => (--waiting === 0 ? importer.finish() : undefined))
        .catch((error) => operation.warn(`${imported.id}: ${context.messageOf(error)}`));
    },
  });
  options.onListening((server.address() as AddressInfo).port);
  await operation.withWindUp(WIND_UP_MS, async () => {
    if (!signal.aborted) await once(signal, 'abort');
    server.close();
    await queue;
  });
}
