// The files that install, check and judge a workspace, and how an update treats them.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { assetPath } from '@reef/core/assets';
import type { Context } from '@reef/core/context';
import { ReefError } from '@reef/core/errors';
import { CONFIG_LIMIT_MB, formatJson, readJson } from '@reef/core/json-file';
import { isFile } from '@reef/core/paths';
import { writeAtomically } from '@reef/core/write-file';

/** The workspace's files that are copies of Reef's assets. */
export const SETUP_COPIES = {
  'scripts/run.mjs': 'templates/workspace/run.mjs',
  'scripts/pnpm.mjs': 'kit/pnpm.mjs',
  '.github/workflows/matrix.yml': 'kit/matrix.yml',
};

/** What earlier releases wrote. */
const EARLIER_TSCONFIG = {
  compilerOptions: {
    target: 'ES2023',
    module: 'preserve',
    moduleResolution: 'bundler',
    types: ['*'],
    strict: true,
    allowImportingTsExtensions: true,
    skipLibCheck: true,
    noEmit: true,
    paths: {
      '@reef/grid-utils': ['./packages/grid-utils/src/index.ts'],
      '@reef/harness': ['./packages/harness/lib/kit/harness/src/index.ts'],
      '@reef/harness/replay': ['./packages/harness/lib/kit/harness/src/replay/frame.ts'],
    },
  },
  include: ['problems', 'packages/*/src'],
};

/** Contest scripts share names such as `input`, leave parameters untyped, and trust `pop()` to return something. */
export const TSCONFIG = {
  ...EARLIER_TSCONFIG,
  compilerOptions: { ...EARLIER_TSCONFIG.compilerOptions, target: 'ESNext', strict: false, moduleDetection: 'force' },
};

/**
 * Replaces each set-up file that is still as the Reef in `oldLibrary` wrote it. A file that was edited or deleted is the
 * user's. Returns a warning for each edited one that misses a change.
 */
export async function refreshSetup({ show }: Context, root: string, oldLibrary: string): Promise<string[]> {
  // git may have changed the line ends.
  const textOf = (path: string) => (isFile(path) ? readFileSync(path, 'utf8').replaceAll('\r\n', '\n') : undefined);
  const warnings: string[] = [];
  for (const [route, asset] of Object.entries(SETUP_COPIES)) {
    const path = join(root, route);
    const [own, old, next] = [path, join(oldLibrary, asset), assetPath(asset)].map(textOf);
    if (own === undefined || own === next || old === next) continue;
    if (own === old) writeAtomically(path, readFileSync(assetPath(asset)));
    else
      warnings.push(
        `${show(path)} was kept, because it has been changed. Reef's new version is ${show(join(oldLibrary, asset))}.`,
      );
  }
  const path = join(root, 'tsconfig.json');
  const config = await readJson(path, CONFIG_LIMIT_MB).catch((error) => {
    if (!(error instanceof ReefError)) throw error;
  });
  if (textOf(path) === formatJson(EARLIER_TSCONFIG)) writeAtomically(path, formatJson(TSCONFIG));
  else if (config && !Object(config).compilerOptions?.moduleDetection)
    warnings.push(
      `${show(path)} was kept, because it has been changed. Two scripts may declare the same name if you add "moduleDetection": "force" to its "compilerOptions".`,
    );
  return warnings;
}
