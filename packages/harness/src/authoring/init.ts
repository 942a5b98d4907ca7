import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { assetPath, BUILD } from '@reef/core/assets';
import type { Context } from '@reef/core/context';
import { FileError, ReefError } from '@reef/core/errors';
import { formatJson } from '@reef/core/json-file';
import { ancestors, isFile, isFolder, isInside } from '@reef/core/paths';
import { writeAtomically } from '@reef/core/write-file';
import { CONFIG_FILE } from '@reef/problem/workspace';
import { createFolder, type Files, updateLockfile } from './problem-package.ts';
import { refreshSetup, SETUP_COPIES, TSCONFIG } from './workspace-setup.ts';

const IGNORED = ['node_modules/', '.reef/', '.turbo/'];
/** A folder may have these of its own. */
const KEPT = ['README.md', '.npmrc', 'vitest.config.ts', 'problems/.gitkeep'];

/** Where a workspace has its copy of the built Reef. */
const LIBRARY = 'packages/harness/lib';

const asset = (path: string) => readFileSync(assetPath(path), 'utf8');

/** Makes a workspace that carries its own copies of grid-utils and Reef, since neither is on a registry. */
export function initWorkspace(root: string): void {
  if (existsSync(join(root, CONFIG_FILE)))
    throw new FileError(
      root,
      (name) => `${name} is a workspace already. "reef init --update" updates its copy of Reef.`,
    );
  const files = [...workspaceFiles()].filter(([path]) => !(KEPT.includes(path) && existsSync(join(root, path))));
  const clashes = [...files.map(([path]) => path), 'packages/harness', 'packages/grid-utils'].filter((path) =>
    existsSync(join(root, path)),
  );
  if (clashes.length > 0)
    throw new FileError(
      root,
      (name) => `${name} already has ${clashes.join(', ')}. Nothing was written. Use an empty folder.`,
    );
  const fresh = ['packages/harness', 'packages/grid-utils', ...files.map(([path]) => path)].map((path) =>
    join(root, path),
  );
  const freshFolders = [...new Set(fresh.flatMap((path) => ancestors(dirname(path))))].filter(
    (folder) => !existsSync(folder),
  );
  try {
    createHarness(join(root, 'packages'), 'harness');
    createFolder(join(root, 'packages'), 'grid-utils', copiesOf('kit/grid-utils', ''));
    for (const [path, content] of files) writeAtomically(join(root, path), content);
  } catch (error) {
    for (const path of fresh.filter(existsSync)) rmSync(path, { recursive: true });
    for (const folder of freshFolders.sort((a, b) => b.length - a.length).filter(isFolder)) rmdirSync(folder);
    throw error;
  }
  const ignorePath = join(root, '.gitignore');
  const ignoring = isFile(ignorePath) ? readFileSync(ignorePath, 'latin1').replace(/[^\n]$/, '$&\n') : '';
  const added = IGNORED.filter((line) => !ignoring.split(/\r?\n/).includes(line)).map((line) => `${line}\n`);
  writeAtomically(ignorePath, Buffer.from(ignoring + added.join(''), 'latin1'));
  // What pnpm will do on the first install, so that editors and scripts find the packages before it.
  mkdirSync(join(root, 'node_modules/@reef'), { recursive: true });
  const links = {
    '@reef/grid-utils': '../../packages/grid-utils',
    '@reef/harness': '../../packages/harness',
    reef: `../${LIBRARY}`,
  };
  for (const [name, target] of Object.entries(links)) {
    try {
      symlinkSync(target, join(root, 'node_modules', name), 'junction');
    } catch {
      // It is there already, or the file system has no links. Reef needs none, and editors have the paths in tsconfig.json.
    }
  }
}

/** Replaces the workspace's copy of Reef with this one, and the set-up files that are still Reef's. Returns warnings. */
export async function updateWorkspace(context: Context, root: string): Promise<string[]> {
  const harness = join(root, 'packages/harness');
  if (!isFile(join(harness, 'lib/reef.js')))
    throw new FileError(root, (name) => `${name} was not made by "reef init", so it has no copy of Reef to update.`);
  if (isInside(harness, assetPath()))
    throw new ReefError("This is the workspace's own copy of Reef. Run the update with a newer one.");
  const next = createHarness(join(root, '.reef'), `harness-${process.pid}`);
  const warnings = await refreshSetup(context, root, join(root, LIBRARY));
  renameSync(harness, `${next}-old`);
  renameSync(next, harness);
  rmSync(`${next}-old`, { recursive: true });
  await updateLockfile(context, root);
  return warnings;
}

function workspaceFiles(): Files {
  const { packageManager, engines, devDependencies } = JSON.parse(asset('kit/root-package.json'));
  const { boundaries: _, ...turbo } = JSON.parse(asset('kit/turbo.json'));
  const { transit, judge } = turbo.tasks;
  const manifest = {
    name: 'solutions',
    private: true,
    type: 'module',
    engines,
    packageManager,
    scripts: {
      start: 'node scripts/run.mjs start',
      test: 'node scripts/run.mjs start matrix',
      matrix: 'node scripts/run.mjs start matrix',
      check: 'node scripts/run.mjs check',
      vitest: 'node scripts/run.mjs vitest',
    },
    devDependencies: {
      ...Object.fromEntries(
        ['@types/node', 'turbo', 'typescript', 'vitest'].map((name) => [name, devDependencies[name]]),
      ),
      reef: `link:${LIBRARY}`,
    },
  };
  return new Map([
    ['package.json', formatJson(manifest)],
    ['pnpm-workspace.yaml', asset('kit/pnpm-workspace.yaml')],
    ['turbo.json', formatJson({ ...turbo, tasks: { transit, judge } })],
    ['tsconfig.json', formatJson(TSCONFIG)],
    ['.npmrc', asset('kit/npmrc')],
    ['vitest.config.ts', asset('templates/workspace/vitest.config.ts')],
    ['README.md', asset('templates/workspace/README.md')],
    ...Object.entries(SETUP_COPIES).map(([path, from]) => [path, asset(from)] as const),
    ['problems/.gitkeep', ''],
    // Last, because it is what makes the folder a workspace.
    [CONFIG_FILE, formatJson({ version: 1 })],
  ]);
}

function createHarness(parent: string, name: string): string {
  const manifest = {
    name: '@reef/harness',
    version: BUILD.version,
    private: true,
    type: 'module',
    bin: { reef: 'lib/reef.js' },
    exports: { '.': './lib/kit/harness/src/index.ts', './replay': './lib/kit/harness/src/replay/frame.ts' },
    dependencies: JSON.parse(asset('kit/root-package.json')).dependencies,
  };
  const folder = createFolder(parent, name, copiesOf('', 'lib').set('package.json', formatJson(manifest)));
  chmodSync(join(folder, 'lib/reef.js'), 0o755);
  return folder;
}

function copiesOf(assetFolder: string, into: string): Files {
  const paths = readdirSync(assetPath(assetFolder), { recursive: true, encoding: 'utf8' }).filter(
    (path) => isFile(assetPath(assetFolder, path)) && !path.endsWith('.vsix'),
  );
  return new Map(paths.map((path) => [join(into, path), readFileSync(assetPath(assetFolder, path))]));
}
