// The engine's own process. It ends all of its programs, and then itself, when the editor goes away.
import { AbortError, messageOf, ReefError } from '@reef/core/errors';
import { realPath } from '@reef/core/paths';
import { removeQuietly } from '@reef/core/scratch';
import { Engine } from '@reef/harness/engine';
import { CALLS, type Reply, type Request } from './calls.ts';

/** How long the engines get to clean up. */
const CLOSE_LIMIT_MS = 2000;

const [outputFolder] = process.argv.slice(2);
const running = new Map<number, { engine: Engine; controller: AbortController }>();

process.on('message', (request: Request) =>
  'abort' in request ? running.get(request.id)?.controller.abort() : perform(request),
);
for (const ending of ['disconnect', 'SIGTERM', 'SIGINT', 'SIGHUP']) process.on(ending, close);

async function perform({ id, name, cwd, options }: Exclude<Request, { abort: true }>): Promise<void> {
  const engine = new Engine({ cwd: realPath(cwd), env: process.env });
  const controller = new AbortController();
  running.set(id, { engine, controller });
  try {
    const result = await CALLS[name](
      { engine, signal: controller.signal, outputFolder, onEvent: (event) => reply({ id, event }) },
      options as never,
    );
    reply({ id, result: result ?? null });
  } catch (error) {
    const isAbort = error instanceof AbortError;
    const text =
      error instanceof ReefError || isAbort
        ? messageOf(error)
        : `Reef itself failed. Please report this:\n${Object(error).stack}`;
    reply({ id, error: text, isAbort });
  } finally {
    running.delete(id);
  }
}

function reply(message: Reply): void {
  // With a callback, a channel that has just closed is no uncaught error.
  process.send?.(message, undefined, undefined, () => {});
}

async function close(): Promise<void> {
  process.once('exit', () => removeQuietly(outputFolder));
  setTimeout(() => process.exit(), CLOSE_LIMIT_MS);
  await Promise.all([...running.values()].map(({ engine }) => engine.close()));
  process.exit();
}
