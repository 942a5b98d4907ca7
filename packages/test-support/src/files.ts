// Folders of files for a test. They all lie in one folder, which goes when the test run ends.
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const CHECKOUT = join(fileURLToPath(import.meta.url), '../../../..');

export function write(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(
      join(root, path),
      typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
  }
  return root;
}

export const folder = (files = {}) => write(mkdtempSync(join(process.env.REEF_TEST_ROOT, 'p')), files);
export const under = (prefix, files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${prefix}/${path}`, content]));
export const workspace = (files = {}) => folder({ 'reef.config.json': { version: 1 }, ...files });
export const read = (...parts) => readFileSync(join(...parts), 'utf8');

/** Every file below a folder, by path. */
export function snapshot(root) {
  const paths = readdirSync(root, { recursive: true }).filter((path) =>
    statSync(join(root, path), { throwIfNoEntry: false })?.isFile(),
  );
  return Object.fromEntries(paths.sort().map((path) => [path, read(root, path)]));
}

/** A workspace with copies of this repository's problems. */
export function workspaceWith(...ids) {
  const root = workspace();
  for (const id of ids) {
    cpSync(join(CHECKOUT, 'problems', id), join(root, 'problems', id), {
      recursive: true,
      filter: (path) => !/node_modules$|\.reef$|\.turbo$/.test(path),
    });
  }
  return root;
}
