import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
// Everything uses zod/mini, since the full zod takes 15 ms longer to load.
import type * as z from 'zod/mini';
import english from 'zod/v4/locales/en.js';
import { FileError } from './errors.ts';
import { readText } from './read-file.ts';
import { suggestion } from './suggest.ts';

export const CONFIG_LIMIT_MB = 1;
const MAX_DEPTH = 100;

/** Reads JSON as editors save it, comments and trailing commas included. A repeated key is refused as ambiguous. */
export async function readJson(path: string, limitMb: number): Promise<unknown> {
  const text = await readText(path, limitMb);
  const refuse = (offset: number, cause: string): never => {
    const line = text.slice(0, offset).split(/\r\n?|\n/).length;
    throw new FileError(path, (name) => `${name} is not valid JSON: line ${line}: ${cause}.`);
  };
  const check = (node: Node, depth: number) => {
    if (depth > MAX_DEPTH) refuse(node.offset, 'it is nested too deeply');
    const keys = new Set<string>();
    for (const child of node.children ?? []) {
      const [key, value] = child.type === 'property' ? (child.children ?? []) : [undefined, child];
      if (key && keys.has(key.value)) refuse(key.offset, `"${key.value}" appears twice`);
      if (key) keys.add(key.value);
      if (value.children) check(value, depth + 1);
    }
  };
  const errors: ParseError[] = [];
  let root: Node;
  try {
    root = parseTree(text, errors, { allowTrailingComma: true }) as Node;
  } catch {
    // The parser reports mistakes in `errors`, and throws only when it runs out of stack.
    return refuse(0, 'it is nested too deeply');
  }
  if (errors.length > 0) refuse(errors[0].offset, inWords(printParseErrorCode(errors[0].error)));
  check(root, 1);
  return getNodeValue(root);
}

function inWords(camelCase: string): string {
  return camelCase.replace(/\B([A-Z])/g, ' $1').toLowerCase();
}

/** Refuses a document from a later release, before its unknown fields could be reported as mistakes. */
export function checkVersion(value: unknown, path: string, newest: number): void {
  const version = (value as { version?: unknown } | null)?.version;
  if (typeof version === 'number' && version > newest) {
    throw new FileError(
      path,
      (name) => `${name} has version ${version}, but this Reef reads up to ${newest}. Update Reef.`,
    );
  }
}

/** `source` is the value's file, or words for where it came from. `fields` are the names to suggest for an unknown one. */
export function parseAs<T>(schema: z.ZodMiniType<T>, value: unknown, source: string, fields: string[] = []): T {
  const result = schema.safeParse(value, { reportInput: true, error: english().localeError });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const where = issue.path.length > 0 ? `"${issue.path.join('.')}": ` : '';
  if (issue.code === 'unrecognized_keys') {
    const hint = issue.path.length === 0 ? suggestion(issue.keys[0], fields) : '';
    throw new FileError(source, (name) => `${name}: ${where}unknown field "${issue.keys[0]}".${hint}`);
  }
  const shown =
    typeof issue.input === 'number' ? String(issue.input) : (JSON.stringify(issue.input) ?? typeof issue.input);
  const found = issue.input === undefined ? '' : ` (found ${shown.slice(0, 60)})`;
  throw new FileError(source, (name) => `${name}: ${where}${issue.message.replace(/^Invalid input: /, '')}${found}.`);
}

/** A settings file of version 1. */
export async function readSettings<S extends z.ZodMiniObject>(path: string, schema: S): Promise<z.output<S>> {
  const value = await readJson(path, CONFIG_LIMIT_MB);
  checkVersion(value, path, 1);
  return parseAs(schema, value, path, Object.keys(schema.shape)) as z.output<S>;
}

export function formatJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
