import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'vitest';
import which from 'which';
import { CHECKOUT } from './files.ts';
import { environment } from './processes.ts';

const TOOLS = {
  cc: ['cc', 'gcc', 'clang'],
  'g++': ['g++', 'clang++'],
  firefox: ['firefox-esr', 'firefox'],
  chromium: [process.env.CHROMIUM, 'chromium', 'chromium-browser', 'google-chrome'],
};
export const toolPath = (tool) =>
  (TOOLS[tool] ?? [tool]).map((name) => name && which.sync(name, { nothrow: true })).find(Boolean) ?? undefined;

let canConfine = null;

/** "confinement" stands for a system on which Reef can hold all that it promises. */
function isPresent(tool) {
  if (tool !== 'confinement') return toolPath(tool) !== undefined;
  const doctor = () =>
    execFileSync(process.execPath, [join(CHECKOUT, 'dist/reef.js'), 'doctor', '--json'], { env: environment() });
  canConfine ??= JSON.parse(String(doctor())).sandbox.available;
  return canConfine;
}

/** `test`, skipped by name where a tool is missing. With REEF_NO_SKIPS set, as in CI, it fails instead. */
export function testWith(...tools) {
  const missing = tools.filter((tool) => !isPresent(tool)).join(' and ');
  if (missing === '') return test;
  const skipped = (name) =>
    test.skipIf(!process.env.REEF_NO_SKIPS)(`${name} (needs ${missing})`, () => {
      throw new Error(`${missing} is not installed`);
    });
  return Object.assign(skipped, { each: () => skipped });
}
