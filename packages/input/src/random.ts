/** Seeded random numbers (the sfc32 generator). Only integer arithmetic decides them, so every machine agrees. */
export class Random {
  private a: number;
  private b: number;
  private c = 0x6a09e667;
  private counter = 1;

  /** `seed` is a whole number in 0..2^53. */
  constructor(seed: number) {
    this.a = seed >>> 0;
    this.b = Math.floor(seed / 2 ** 32);
    for (let round = 0; round < 16; round++) this.word();
  }

  /** Uniform in [0, 1). */
  fraction(): number {
    return ((this.word() >>> 5) * 2 ** 26 + (this.word() >>> 6)) / 2 ** 53;
  }

  /** Uniform in min..max, both included. */
  int(min: number, max: number): number {
    if (!(min <= max)) throw new RangeError(`random.int(${min}, ${max}) has nothing to choose from`);
    return min + Math.floor(this.fraction() * (max - min + 1));
  }

  /** Uniform in min..max, both included. */
  bigint(min: bigint, max: bigint): bigint {
    let wide = BigInt(this.word());
    for (let span = max - min; span > 0n; span >>= 32n) wide = (wide << 32n) | BigInt(this.word());
    return min + (wide % (max - min + 1n));
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  pick<T>(items: ArrayLike<T>): T {
    return items[this.int(0, items.length - 1)];
  }

  /** A shuffled copy. */
  shuffle<T>(items: readonly T[]): T[] {
    return this.distinct(items.length, 0, items.length - 1).map((at) => items[at]);
  }

  /** `count` different numbers of min..max, in random order. O(count). */
  distinct(count: number, min: number, max: number): number[] {
    const values: number[] = [];
    if (max - min < 2 * count) {
      const pool: number[] = [];
      for (let value = min; value <= max; value++) pool.push(value);
      for (let taken = 0; taken < count; taken++) {
        const at = this.int(min + taken, max) - min;
        values.push(pool[at]);
        pool[at] = pool[taken];
      }
      return values;
    }
    const moved = new Map<number, number>();
    for (let taken = 0; taken < count; taken++) {
      const at = this.int(min + taken, max);
      values.push(moved.get(at) ?? at);
      moved.set(at, moved.get(min + taken) ?? min + taken);
    }
    return values;
  }

  private word(): number {
    const result = (this.a + this.b + this.counter++) | 0;
    this.a = this.b ^ (this.b >>> 9);
    this.b = (this.c + (this.c << 3)) | 0;
    this.c = (((this.c << 21) | (this.c >>> 11)) + result) | 0;
    return result >>> 0;
  }
}
