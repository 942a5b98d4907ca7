import { createServer, type IncomingMessage, type Server } from 'node:http';
import { errorCode, messageOf, ReefError } from '@reef/core/errors';
import { MB } from '@reef/core/read-file';
import { COMPANION_LIMIT_MB, readCompanion } from '@reef/problem/formats/companion';
import type { Problem } from '@reef/problem/problem';
import type { Workspace } from '@reef/problem/workspace';

const EXTENSION_ORIGIN = /^(chrome|moz|safari-web)-extension:\/\/[\w-]+$/;
const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

export interface Listeners {
  onProblem(problem: Problem): void;
  onRefused(reason: string): void;
}

/** Receives Competitive Companion's posts on loopback. It answers before importing, as the extension waits only 500 ms. */
export function listen(port: number, workspace: Workspace, { onProblem, onRefused }: Listeners): Promise<Server> {
  const server = createServer({ requestTimeout: 10_000 }, async (request, response) => {
    const received = await receive(request, workspace).catch((error) =>
      refusal(400, workspace.context.messageOf(error)),
    );
    const refused = 'status' in received;
    response.writeHead(refused ? received.status : 200, {
      'content-type': 'text/plain; charset=utf-8',
      connection: 'close',
    });
    response.end(refused ? `${received.reason}\n` : 'ok\n');
    if (refused) onRefused(received.reason);
    else onProblem(received);
  });
  return new Promise((resolve, reject) => {
    server.once('error', (error) => {
      const cause =
        errorCode(error) === 'EADDRINUSE'
          ? 'it is in use. Competitive Companion also posts to the ports 1327, 4244, 6174, 10042, 10045 and 27121, so choose one of those'
          : messageOf(error);
      reject(new ReefError(`Cannot listen on port ${port}: ${cause}.`));
    });
    server.listen(port, '127.0.0.1', () => resolve(server));
  });
}

async function receive(request: IncomingMessage, workspace: Workspace): Promise<Problem | ReturnType<typeof refusal>> {
  const { origin, host = '' } = request.headers;
  // Any page can post to localhost, but the browser then names it as the origin. A foreign host name is DNS rebinding.
  if ((origin !== undefined && !EXTENSION_ORIGIN.test(origin)) || !LOOPBACK_HOST.test(host)) {
    return refusal(403, `it came from a web page (${(origin ?? host).slice(0, 100)})`);
  }
  if (request.method !== 'POST') return refusal(405, 'only POST is accepted');
  const tooLarge = refusal(413, `it is larger than ${COMPANION_LIMIT_MB} MB`);
  if (Number(request.headers['content-length']) > COMPANION_LIMIT_MB * MB) return tooLarge;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > COMPANION_LIMIT_MB * MB) return tooLarge;
    chunks.push(chunk);
  }
  return readCompanion(JSON.parse(Buffer.concat(chunks).toString()), 'the post', workspace);
}

function refusal(status: number, reason: string) {
  return { status, reason };
}
