import { randomUUID } from 'node:crypto';
import { createServer } from 'node:net';
import { join } from 'node:path';
import type { Context } from '@reef/core/context';
import { EXIT } from '@reef/core/exit-status';

/** What a task prints, and its exit code. */
export interface TaskReply {
  text: string;
  code: number;
}

/**
 * Does turbo's tasks in this process, so that Reef and its compilers' checks start once and not for each problem. A
 * task (see task-client.ts) only names its folder and waits. Returns the address, and what ends the server.
 */
export async function serveTasks(
  context: Context,
  doTask: (folder: string) => Promise<TaskReply>,
): Promise<{ address: string; close(): void }> {
  const address =
    process.platform === 'win32' ? `\\\\.\\pipe\\reef-${randomUUID()}` : join(context.scratch.folder(), 'tasks');
  const server = createServer((socket) => {
    let request = '';
    socket.setEncoding('utf8').on('error', () => {});
    socket.on('data', async (chunk) => {
      request += chunk;
      if (!request.endsWith('\0')) return;
      socket.end(
        JSON.stringify(
          await doTask(request.slice(0, -1)).catch((error) => ({
            text: `${context.messageOf(error)}\n`,
            code: EXIT.error,
          })),
        ),
      );
    });
  });
  // Where there can be no socket, each task does its own work.
  const isListening = await new Promise((done) =>
    server.once('error', () => done(false)).listen(address, () => done(true)),
  );
  return { address: isListening ? address : '', close: () => server.close() };
}
