/** What a function takes and returns. An integer beyond 2^53 is a bigint. */
export type JsonValue = null | boolean | number | bigint | string | JsonValue[];

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** JSON.parse, with integers of any size kept exact. */
export function parseValue(text: string): JsonValue {
  if (!/\d{16}/.test(text)) return JSON.parse(text);
  const marked = text.replace(STRING_OR_NUMBER, (token) =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `{"reefInteger":"${token}"}` : token,
  );
  return JSON.parse(marked, (_key, value) => (value?.reefInteger === undefined ? value : BigInt(value.reefInteger)));
}

/** A record is written as the array of its fields. */
export function printValue(value: unknown): string {
  if (typeof value === 'object' && value !== null) return `[${Object.values(value).map(printValue).join(',')}]`;
  return typeof value === 'bigint' ? String(value) : JSON.stringify(value);
}

/** A function's arguments, one to a line. Throws a `SyntaxError` that names the line. */
export function parseArguments(text: string): JsonValue[] {
  return text.split('\n').flatMap((line, at) => {
    try {
      return line.trim() === '' ? [] : [parseValue(line)];
    } catch {
      throw new SyntaxError(`line ${at + 1}: an argument must be JSON, but it is ${line.slice(0, 40)}`);
    }
  });
}

export function printArguments(values: unknown[]): string {
  return values.map((value) => `${printValue(value)}\n`).join('');
}
