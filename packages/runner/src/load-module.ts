import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';

/** The exports of a built script, CommonJS or ESM. */
export async function loadModule(path: string): Promise<Record<string, unknown>> {
  return path.endsWith('.cjs') ? createRequire(import.meta.url)(path) : import(pathToFileURL(path).href);
}
