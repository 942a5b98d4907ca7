import { type ChildProcess, fork } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AbortError, ReefError } from '@reef/core/errors';
import { removeQuietly } from '@reef/core/scratch';
import type { CallName, EngineEvent, OptionsOf, Reply, Request, ResultOf } from './calls.ts';

export interface Listening {
  signal?: AbortSignal;
  onEvent?(event: EngineEvent): void;
}

interface Pending extends Listening {
  resolve(result: never): void;
  reject(error: Error): void;
}

/** The editor's end of the engine's process. That starts with the first call, and again after it has died. */
export class EngineClient {
  private readonly mainPath: string;
  private readonly log: (text: string) => void;
  private readonly pending = new Map<number, Pending>();
  private child?: ChildProcess;
  private lastId = 0;

  constructor(mainPath: string, log: (text: string) => void) {
    this.mainPath = mainPath;
    this.log = log;
  }

  /** Rejects with a `ReefError`, or with an `AbortError` where the call gives no result after an abort. */
  async call<Name extends CallName>(
    name: Name,
    cwd: string,
    options: OptionsOf<Name>,
    listening: Listening = {},
  ): Promise<ResultOf<Name>> {
    const { signal } = listening;
    if (signal?.aborted) throw new AbortError();
    this.child ??= this.start();
    const [child, id] = [this.child, ++this.lastId];
    // A failure to send means that the process is ending, and its end rejects the call.
    const send = (request: Request) => child.send(request, () => {});
    const abort = () => send({ id, abort: true });
    signal?.addEventListener('abort', abort);
    try {
      return await new Promise((resolve, reject) => {
        this.pending.set(id, { ...listening, resolve, reject });
        send({ id, name, cwd, options });
      });
    } finally {
      signal?.removeEventListener('abort', abort);
      this.pending.delete(id);
    }
  }

  dispose(): void {
    if (this.child?.connected) this.child.disconnect();
  }

  private start(): ChildProcess {
    const outputFolder = mkdtempSync(join(tmpdir(), 'reef-outputs-'));
    const child = fork(this.mainPath, [outputFolder], {
      // The editor's own program is the Node here, and its flags for a debugger are not meant for the engine.
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
      execArgv: [],
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    const end = (cause: string) => {
      removeQuietly(outputFolder);
      if (this.child !== child) return;
      this.child = undefined;
      for (const { reject } of this.pending.values())
        reject(new ReefError(`Reef's engine ${cause}. Try again, and it will start anew.`));
    };
    child.stderr?.on('data', (bytes) => this.log(String(bytes)));
    child.on('message', (reply: Reply) => this.receive(reply));
    child.on('error', ({ message }) => end(`could not run: ${message}`));
    child.on('exit', (code, signal) => end(`has stopped, with ${signal ?? `exit code ${code}`}`));
    return child;
  }

  private receive(reply: Reply): void {
    const call = this.pending.get(reply.id);
    if ('event' in reply) call?.onEvent?.(reply.event);
    else if ('result' in reply) call?.resolve((reply.result ?? undefined) as never);
    else call?.reject(reply.isAbort ? new AbortError() : new ReefError(reply.error));
  }
}
