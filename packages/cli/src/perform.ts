import { constants } from 'node:os';
import { Engine } from '@reef/harness/engine';
import { SANDBOX_MODES, type SandboxMode } from '@reef/results/doctor-document';
import { type Command, Option } from 'commander';

/** npm passes on the Ctrl-C that the terminal has already delivered, and an echo this soon is no second request. */
const ECHO_MS = 300;
/** How long the engine gets to clean up when the process must end. */
const CLOSE_LIMIT_MS = 2000;

let sandbox: SandboxMode | undefined;

/** Gives a command the flag --sandbox, which its operation then obeys. */
export function addSandboxFlag(command: Command): void {
  const help = "whose programs to confine: other people's, yours too, or nobody's (default: the config's, or foreign)";
  command.addOption(new Option('--sandbox <MODE>', help).choices(SANDBOX_MODES)).hook('preAction', () => {
    sandbox = command.opts().sandbox;
  });
}

/**
 * Calls one operation of an engine for this process's folder and environment. The first Ctrl-C aborts the operation,
 * which lets a search print what it has. A second one, or any other signal, closes the engine and exits.
 */
export async function perform<T>(call: (engine: Engine, signal: AbortSignal) => Promise<T>): Promise<T> {
  const engine = new Engine({ cwd: process.cwd(), env: process.env, sandbox });
  const controller = new AbortController();
  let abortedAt = 0;
  let exiting: Promise<never> | undefined;
  const onSignal = (name: NodeJS.Signals) => {
    if (name === 'SIGINT' && !controller.signal.aborted) {
      abortedAt = Date.now();
      controller.abort();
    } else if (name !== 'SIGINT' || Date.now() - abortedAt > ECHO_MS) {
      controller.abort();
      const exit = () => process.exit(128 + constants.signals[name]);
      setTimeout(exit, CLOSE_LIMIT_MS);
      exiting = engine.close().then(exit);
    }
  };
  const names = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
  for (const name of names) process.on(name, onSignal);
  try {
    return await call(engine, controller.signal);
  } finally {
    await exiting;
    // After a Ctrl-C, its echo must not end the process before the result is printed.
    if (!controller.signal.aborted) for (const name of names) process.off(name, onSignal);
  }
}
