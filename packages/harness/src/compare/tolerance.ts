const NUMBER = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d{1,4}))?$/i;

/** digits * 10^exponent. */
interface Decimal {
  digits: bigint;
  exponent: number;
}

/**
 * Whether two decimal numbers are within either tolerance, the bound included. Anything that is not a decimal number,
 * NaN and infinity among them, is never within it. Doubles settle the clear cases; at the bound their rounding would
 * decide, so there the arithmetic is exact.
 */
export function withinTolerance(expected: string, actual: string, absolute = 0, relative = 0): boolean {
  if (!NUMBER.test(expected) || !NUMBER.test(actual)) return false;
  const [wanted, found] = [Number(expected), Number(actual)];
  const excess = Math.abs(wanted - found) - Math.max(absolute, relative * Math.abs(wanted));
  const doubt = 1e-12 * (Math.abs(wanted) + Math.abs(found) + absolute + relative * Math.abs(wanted)) + 1e-300;
  if (Math.abs(excess) > doubt) return excess < 0;

  const [exact, share] = [parse(expected), parse(String(relative))];
  const scaled = { digits: exact.digits * share.digits, exponent: exact.exponent + share.exponent };
  const all = [exact, parse(actual), parse(String(absolute)), scaled];
  const unit = Math.min(...all.map(({ exponent }) => exponent));
  const [a, b, ...bounds] = all.map(({ digits, exponent }) => digits * 10n ** BigInt(exponent - unit));
  return bounds.some((bound) => magnitude(a - b) <= magnitude(bound));
}

function parse(text: string): Decimal {
  const [, sign, whole, fraction = '', exponent = '0'] = NUMBER.exec(text) as RegExpExecArray;
  return { digits: BigInt(`${sign}${whole}${fraction}`), exponent: Number(exponent) - fraction.length };
}

function magnitude(value: bigint): bigint {
  return value < 0n ? -value : value;
}
