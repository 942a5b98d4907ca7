/** Where any whole `position` lands on a ring of `length` >= 1 places, as 0..length-1. O(1). */
export function wrap(position: number, length: number): number {
  return ((position % length) + length) % length;
}

/**
 * Walks `distance` >= 0 steps along a line of `length` >= 2 places from `position`, heading in `sign` (1 or -1). A step
 * that would leave the line is made the other way instead, so a walker that stops at an end still faces outwards. O(1).
 */
export function bounce(
  position: number,
  sign: number,
  distance: number,
  length: number,
): { position: number; sign: number } {
  if (distance === 0) return { position, sign };
  const last = length - 1;
  // Unfolded, the walk goes round a ring: phases 1..last head forwards, the others backwards.
  const phase = wrap(sign * position + distance, 2 * last);
  return phase > 0 && phase <= last ? { position: phase, sign: 1 } : { position: wrap(-phase, 2 * last), sign: -1 };
}
