/** Calls `work` on each item, `width` at a time. `lane` is in 0..width-1, and no two running calls share one. */
export async function forEachInParallel<T>(
  items: Iterable<T>,
  width: number,
  work: (item: T, lane: number) => Promise<void>,
): Promise<void> {
  const queue = items[Symbol.iterator]();
  const errors: unknown[] = [];
  const drain = async (lane: number) => {
    try {
      for (let next = queue.next(); !next.done && errors.length === 0; next = queue.next())
        await work(next.value, lane);
    } catch (error) {
      errors.push(error);
    }
  };
  await Promise.all(Array.from({ length: width }, (_, lane) => drain(lane)));
  if (errors.length > 0) throw errors[0];
}

/**
 * Each item with the promise of its work, in order, while the next few are being worked on already. An error of the
 * source surfaces in its turn. Leaving early waits for the work that has begun, and leaves the source open.
 */
export async function* workAhead<T, R>(
  source: AsyncIterator<T>,
  width: () => number,
  work: (item: T) => Promise<R>,
): AsyncGenerator<[T, Promise<R>]> {
  const begun: [T, Promise<R>][] = [];
  let ending: Promise<unknown> | undefined;
  try {
    for (;;) {
      while (ending === undefined && begun.length < width()) {
        const pulling = source.next();
        const next = await pulling.catch(() => undefined);
        if (next === undefined || next.done) ending = pulling;
        else {
          const result = work(next.value);
          result.catch(() => {});
          begun.push([next.value, result]);
        }
      }
      if (begun.length === 0) break;
      yield begun[0];
      await begun.shift()?.[1].catch(() => {});
    }
    await ending;
  } finally {
    await Promise.allSettled(begun.map(([, result]) => result));
  }
}

/** Lets `width` calls run at once, and the others wait their turn. */
export function limiter(width: number): <T>(work: () => Promise<T>) => Promise<T> {
  const waiting: (() => void)[] = [];
  let running = 0;
  return async (work) => {
    if (running < width) running++;
    else await new Promise<void>((resolve) => waiting.push(resolve));
    try {
      return await work();
    } finally {
      const next = waiting.shift();
      if (next) next();
      else running--;
    }
  };
}

/** The work's result or, `graceMs` after the signal, nothing. The work itself is not stopped. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal, graceMs: number): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const giveUp = () => setTimeout(() => resolve(undefined), graceMs).unref();
    if (signal.aborted) giveUp();
    signal.addEventListener('abort', giveUp);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', giveUp));
  });
}
