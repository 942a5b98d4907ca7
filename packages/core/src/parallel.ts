/**
 * Each item with the promise of its work, in order, while the next few are being worked on already. An error of the
 * source surfaces in its turn. Leaving early waits for the work that has begun, and leaves the source open. p-map cannot do
 * this, since the width changes as a search learns how quick its runs are.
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
