import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

/** One folder for all of a test run's workspaces, and for the build cache that they share. */
export default function setup() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'reef-tests-')));
  process.env.REEF_TEST_ROOT = root;
  skipPythonShim(join(root, 'bin'));
  return () => rmSync(root, { recursive: true, force: true, maxRetries: 3 });
}

/** A version manager's shim takes longer than Python does, and would be asked by every command. */
function skipPythonShim(folder: string): void {
  const python = spawnSync('python3', ['-c', 'import sys; print(sys.executable)'], { encoding: 'utf8' }).stdout?.trim();
  if (!python || process.platform === 'win32') return;
  mkdirSync(folder);
  symlinkSync(python, join(folder, 'python3'));
  process.env.PATH = folder + delimiter + process.env.PATH;
}
