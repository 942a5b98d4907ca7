import { printParseErrorCode, visit } from 'jsonc-parser';
import type * as z from 'zod';
import { ReefError } from './errors.ts';
import { shownPath } from './paths.ts';
import { readText } from './read-file.ts';
import { suggestion } from './suggest.ts';

export const CONFIG_LIMIT_MB = 1;

/** Reads JSON as editors save it, comments and trailing commas included. A repeated key is refused as ambiguous. */
export async function readJson(path: string, limitMb: number): Promise<unknown> {
  const text = await readText(path, limitMb);
  const refuse = (line: number, cause: string): never => {
    throw new ReefError(`${shownPath(path)} is not valid JSON: line ${line + 1}: ${cause}.`);
  };
  const root: unknown[] = [];
  const open: (unknown[] | Record<string, unknown>)[] = [root];
  let key = '';
  const add = (value: unknown) => {
    const parent = open[open.length - 1];
    if (Array.isArray(parent)) parent.push(value);
    else parent[key] = value;
  };
  const begin = (value: unknown[] | Record<string, unknown>, line: number) => {
    add(value);
    if (open.push(value) > 100) refuse(line, 'it is nested too deeply');
  };
  // The parser recurses through what it skips after an error too, and would run out of stack there.
  if (/[[{]{1000}/.test(text.replace(/"(?:[^"\\]|\\.){0,200}"|[^[\]{}]+/g, ''))) refuse(0, 'it is nested too deeply');
  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line) => begin(Object.create(null), line),
      onArrayBegin: (_offset, _length, line) => begin([], line),
      onObjectEnd: () => open.pop(),
      onArrayEnd: () => open.pop(),
      onLiteralValue: add,
      onObjectProperty(name, _offset, _length, line) {
        if (name in open[open.length - 1]) refuse(line, `"${name}" appears twice`);
        key = name;
      },
      onError: (code, _offset, _length, line) =>
        refuse(
          line,
          printParseErrorCode(code)
            .replace(/\B([A-Z])/g, ' $1')
            .toLowerCase(),
        ),
    },
    { allowTrailingComma: true },
  );
  return root[0];
}

/** Refuses a document from a later release, before its unknown fields could be reported as mistakes. */
export function checkVersion(value: unknown, path: string, newest: number): void {
  const version = (value as { version?: unknown } | null)?.version;
  if (typeof version === 'number' && version > newest) {
    throw new ReefError(`${shownPath(path)} has version ${version}, but this Reef reads up to ${newest}. Update Reef.`);
  }
}

/** `fields` are the names to suggest for an unknown one. */
export function parseAs<T>(schema: z.ZodType<T>, value: unknown, source: string, fields: string[] = []): T {
  const result = schema.safeParse(value, { reportInput: true });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const where = issue.path.length > 0 ? `"${issue.path.join('.')}": ` : '';
  if (issue.code === 'unrecognized_keys') {
    const hint = issue.path.length === 0 ? suggestion(issue.keys[0], fields) : '';
    throw new ReefError(`${source}: ${where}unknown field "${issue.keys[0]}".${hint}`);
  }
  const found = issue.input === undefined ? '' : ` (found ${JSON.stringify(issue.input).slice(0, 60)})`;
  throw new ReefError(`${source}: ${where}${issue.message.replace(/^Invalid input: /, '')}${found}.`);
}

/** A settings file of version 1. */
export async function readSettings<S extends z.ZodObject>(path: string, schema: S): Promise<z.output<S>> {
  const value = await readJson(path, CONFIG_LIMIT_MB);
  checkVersion(value, path, 1);
  return parseAs(schema, value, shownPath(path), Object.keys(schema.shape)) as z.output<S>;
}

export function formatJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
