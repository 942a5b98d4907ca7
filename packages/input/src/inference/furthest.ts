/** A validator that reads an `int` wraps round here, and may accept larger numbers again by chance. */
const BEYOND_INT = 2n ** 31n + 1n;

/**
 * The last number that is accepted on the way from `from`, which is, up to `limit`. Bounds are nearly always round, so
 * round numbers are tried first, which takes about 10 tries where halving takes 60.
 */
export async function furthest(
  from: bigint,
  limit: bigint,
  accepts: (value: bigint) => Promise<boolean>,
): Promise<bigint> {
  if (limit < from) return -(await furthest(-from, -limit, (value) => accepts(-value)));
  let [accepted, refused] = [from, limit + 1n];
  const tryOut = async (value: bigint) => {
    if (value <= accepted || value >= refused) return;
    if (await accepts(value)) accepted = value;
    else refused = value;
  };
  const powers = Array.from({ length: 19 }, (_, power) => 10n ** BigInt(power));
  const rising = [...powers, BEYOND_INT].sort((a, b) => (a < b ? -1 : 1));
  for (const value of [...powers.toReversed().map((power) => -power), 0n, ...rising, limit]) await tryOut(value);
  for (const unit of powers.toReversed().filter((power) => power < refused - accepted)) {
    await tryOut(accepted + 1n);
    for (;;) {
      const middle = ((accepted + refused) / 2n / unit) * unit;
      const next = middle > accepted ? middle : middle + unit;
      if (next <= accepted || next >= refused) break;
      await tryOut(next);
    }
  }
  return accepted;
}
