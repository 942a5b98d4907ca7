// A testlib validator that refuses a value says its name and its bounds. So one wrong value reveals the true ones.

export type Stated = { label?: string } & (
  | { kind: 'integer'; min: bigint; max: bigint }
  | { kind: 'decimal'; min: number; max: number }
  | { kind: 'word'; alphabet?: string; length?: { min: bigint; max?: bigint }; choices?: string[] }
);

const LABEL = /\[name=(.*?)\] equals|element (\S+)\[\d+\] equals/;
const RANGE = /violates the range \[(\S+), (\S+)\]/;
const PATTERN = /doesn't correspond to pattern "(.*)"/;
/** One class of characters with a length, such as [a-z]{1,100}. */
const WORD = /^\[(\^?)((?:\\.|[^\]\\])*)\](?:\{(\d+)(?:, ?(\d+))?\}|([+*]))?$/;

/** What the refusal says of the value that it is about. Nothing if it is not such a message. */
export function statedIn(refusal: string): Stated | undefined {
  const [, named, element] = LABEL.exec(refusal) ?? [];
  const label = named ?? element;
  const [, pattern] = PATTERN.exec(refusal) ?? [];
  if (pattern !== undefined) return { kind: 'word', label, ...wordsOf(pattern) };
  const [, low, high] = RANGE.exec(refusal) ?? [];
  if (low === undefined) return undefined;
  const [min, max] = [low, high].map(integerOf);
  if (min !== undefined && max !== undefined && !/double/i.test(refusal)) return { kind: 'integer', label, min, max };
  return Number(low) <= Number(high) ? { kind: 'decimal', label, min: Number(low), max: Number(high) } : undefined;
}

/** testlib writes 2000000000 as 2*10^9. */
function integerOf(text: string): bigint | undefined {
  if (/^-?\d+$/.test(text)) return BigInt(text);
  const [, sign, factor = '1', power] = /^(-?)(?:(\d+)\*)?10\^(\d\d?)$/.exec(text) ?? [];
  return power === undefined ? undefined : BigInt(sign + factor) * 10n ** BigInt(power);
}

function wordsOf(pattern: string): Omit<Stated & { kind: 'word' }, 'kind'> {
  if (/^\w+(\|\w+)+$/.test(pattern)) return { choices: pattern.split('|') };
  const found = WORD.exec(pattern);
  if (found === null) return {};
  const [, negated, members, least = '1', most = least, open] = found;
  const length = open ? { min: 1n } : { min: BigInt(least), max: BigInt(most) };
  return { alphabet: negated ? undefined : charactersOf(members), length };
}

function charactersOf(members: string): string {
  const between = (from: string, to: string) =>
    Array.from({ length: to.charCodeAt(0) - from.charCodeAt(0) + 1 }, (_, at) =>
      String.fromCharCode(from.charCodeAt(0) + at),
    ).join('');
  // A space only counts if it is escaped.
  return members.replace(/\\(.)|(.)-(.)| /g, (_, escaped, from, to) => escaped ?? (from ? between(from, to) : ''));
}
