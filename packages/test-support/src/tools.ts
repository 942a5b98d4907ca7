import { test } from 'vitest';
import which from 'which';

const TOOLS = {
  cc: ['cc', 'gcc', 'clang'],
  'g++': ['g++', 'clang++'],
  chromium: [process.env.CHROMIUM, 'chromium', 'chromium-browser', 'google-chrome'],
};
export const toolPath = (tool) =>
  (TOOLS[tool] ?? [tool]).map((name) => name && which.sync(name, { nothrow: true })).find(Boolean) ?? undefined;

/** `test`, skipped by name where a tool is missing. With REEF_NO_SKIPS set, as in CI, it fails instead. */
export function testWith(...tools) {
  const missing = tools.filter((tool) => toolPath(tool) === undefined).join(' and ');
  if (missing === '') return test;
  return (name) =>
    test.skipIf(!process.env.REEF_NO_SKIPS)(`${name} (needs ${missing})`, () => {
      throw new Error(`${missing} is not installed`);
    });
}
