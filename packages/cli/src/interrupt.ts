import { constants } from 'node:os';

let handler: (() => void) | undefined;

/** Exiting, rather than dying of the signal, lets the exit hooks end children and remove scratch files. */
export function exitOnSignals(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    let handledAt = 0;
    process.on(signal, () => {
      // npm passes on the Ctrl-C that the terminal has already delivered, and that echo is no second request.
      if (Date.now() - handledAt < 300) return;
      if (signal !== 'SIGINT' || handler === undefined) process.exit(128 + constants.signals[signal]);
      handledAt = Date.now();
      handler();
      handler = undefined;
    });
  }
}

/** Makes the first Ctrl-C a request to wind up. The second still exits at once. */
export function interruptSignal(): AbortSignal {
  const controller = new AbortController();
  handler = () => controller.abort();
  return controller.signal;
}
