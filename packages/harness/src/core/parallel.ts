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
