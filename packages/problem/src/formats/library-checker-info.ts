import { FileError, messageOf } from '@reef/core/errors';
import { CONFIG_LIMIT_MB } from '@reef/core/json-file';
import { readText } from '@reef/core/read-file';
import * as z from 'zod/mini';

/** Whole numbers are read as big integers, since some parameters exceed 2^53. */
const number = z.pipe(z.union([z.number(), z.bigint()]), z.transform(Number));
const flag = z.optional(z.boolean());

const info = z.object({
  title: z.optional(z.string()),
  timelimit: z.optional(number),
  checker: z._default(z.string(), 'checker.cpp'),
  verifier: z._default(z.string(), 'verifier.cpp'),
  tests: z.array(
    z.object({ name: z.string(), number: z.pipe(number, z.int().check(z.minimum(0), z.maximum(10_000))) }),
  ),
  solutions: z._default(
    z.array(
      z.object({
        name: z.string(),
        expect: z.optional(z.enum(['AC', 'WA', 'RE', 'TLE'])),
        allow_wa: flag,
        allow_re: flag,
        allow_tle: flag,
        function: flag,
      }),
    ),
    [],
  ),
  params: z._default(z.record(z.string(), z.union([z.bigint(), z.number(), z.string()])), {}),
});

export type Info = z.infer<typeof info>;

/** A problem's info.toml. */
export async function readInfo(path: string): Promise<Info> {
  const [text, { parse }] = await Promise.all([readText(path, CONFIG_LIMIT_MB), import('smol-toml')]);
  let value: unknown;
  try {
    value = parse(text.replace(/\r\n?/g, '\n'), { integersAsBigInt: true });
  } catch (error) {
    const cause = messageOf(error)
      .split('\n')[0]
      .replace(/^Invalid TOML document: /, '');
    throw new FileError(path, (name) => `${name} is not valid TOML, at line ${Object(error).line}: ${cause}.`);
  }
  const { data, error } = info.safeParse(value);
  if (data) return data;
  const key = error.issues[0].path.join('.');
  throw new FileError(path, (name) => `${name}: "${key}" is missing, or is not as Library Checker wants it.`);
}

/** The params.h that Library Checker's own tool writes. */
export function paramsHeader({ params }: Info): string {
  const valueText = (value: bigint | number | string) => {
    if (typeof value === 'bigint') return `(long long)${value}`;
    if (typeof value === 'string') return `"${value}"`;
    return /^-?\d+$/.test(String(value)) ? `${value}.0` : String(value);
  };
  return Object.entries(params)
    .map(([name, value]) => `#define ${name} ${valueText(value)}\n`)
    .join('');
}
