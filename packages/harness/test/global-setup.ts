import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** One folder for all of a test run's workspaces, and for the build cache that they share. */
export default function setup() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'reef-tests-')));
  process.env.REEF_TEST_ROOT = root;
  return () => rmSync(root, { recursive: true, force: true, maxRetries: 3 });
}
