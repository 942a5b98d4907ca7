/** The number of set bits in a 32-bit integer. O(1). */
export function countBits(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The position of the lowest set bit; `bits` is not 0. O(1). */
export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

/** The position of the highest set bit, or -1 for 0. O(1). */
export function highestBit(bits: number): number {
  return 31 - Math.clz32(bits);
}
