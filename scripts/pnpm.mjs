// Sets a workspace up with its pinned pnpm, which goes into an ignored folder, so that nothing is installed globally.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';

/**
 * Runs a program to its end. If it fails, so does this process, with the same exit code.
 * @param {string} program
 * @param {string[]} args
 * @param {{ cwd: string, quiet?: boolean }} options `quiet` holds the output back, and shows it only on failure.
 */
export function run(program, args, { cwd, quiet = false }) {
  // On Windows, npm and pnpm are batch files, which only a shell can start.
  const shell = process.platform === 'win32' && (program === 'npm' || program === 'pnpm');
  const result = spawnSync(program, shell ? args.map((arg) => `"${arg}"`) : args, {
    cwd,
    shell,
    stdio: quiet ? ['ignore', 'pipe', 'pipe'] : 'inherit',
    maxBuffer: 2 ** 28,
  });
  if (result.status === 0) return;
  if (quiet) process.stderr.write(`${result.stdout ?? ''}${result.stderr ?? ''}`);
  if (result.error) console.error(`Could not run ${program}: ${result.error.message}`);
  process.exit(quiet ? 2 : (result.status ?? 130));
}

/**
 * Puts pnpm and the workspace's commands on PATH, where turbo looks for them, and installs the dependencies.
 * @param {string} root
 * @param {boolean} frozen Only CI insists on the lockfile, so that a problem package copied in by hand just works.
 */
export function install(root, frozen = Boolean(process.env.CI) && existsSync(join(root, 'pnpm-lock.yaml'))) {
  const { packageManager = '' } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const pinned = /^pnpm@[\w.-]+/.exec(packageManager)?.[0];
  const folders = [...(pinned ? pnpmFolders(installedPnpm(root, pinned)) : []), join(root, 'node_modules', '.bin')];
  Object.assign(process.env, {
    PATH: [...folders, process.env.PATH].join(delimiter),
    REEF_INSTALLED: root,
    TURBO_TELEMETRY_DISABLED: '1',
    TURBO_NO_UPDATE_NOTIFIER: '1',
  });
  if (!existsSync(join(root, 'node_modules', '.pnpm'))) console.error('Installing the dependencies ...');
  const flags = [frozen ? '--frozen-lockfile' : '--no-frozen-lockfile', '--config.confirm-modules-purge=false'];
  run('pnpm', ['install', '--ignore-scripts', '--prefer-offline', ...flags], { cwd: root, quiet: true });
}

/**
 * @param {string} root
 * @param {string} pinned
 */
function installedPnpm(root, pinned) {
  const home = join(root, '.reef', 'tools', pinned);
  const isInstalled = () => existsSync(join(home, 'node_modules', 'pnpm'));
  if (isInstalled()) return home;
  rmSync(home, { recursive: true, force: true });
  console.error(`Installing ${pinned} into .reef/tools ...`);
  const staging = `${home}.${process.pid}`;
  mkdirSync(staging, { recursive: true });
  // The flags undo the user's settings for what npm installs, and where. Those for the registry and for scripts hold.
  const flags = [
    ...['--no-save', '--global=false', '--location=project', '--dry-run=false', '--package-lock-only=false'],
    ...['--include=optional', '--install-strategy=hoisted', '--global-style=false', '--legacy-bundling=false'],
    ...['--bin-links', `--os=${process.platform}`, `--cpu=${process.arch}`, '--loglevel=error'],
  ];
  run('npm', ['install', '--prefix', staging, ...flags, pinned], { cwd: staging, quiet: true });
  if (!existsSync(home)) renameSync(staging, home);
  rmSync(staging, { recursive: true, force: true });
  return home;
}

/**
 * Where pnpm's program is. Without its install script, the one in .bin is a placeholder that only a shell can start,
 * and turbo uses none. So the folder of the native program comes first.
 * @param {string} home
 */
function pnpmFolders(home) {
  const scope = join(home, 'node_modules', '@pnpm');
  const natives = existsSync(scope) ? readdirSync(scope).filter((name) => name.startsWith('exe.')) : [];
  // An older npm installs the programs for both glibc and musl.
  const hasGlibc = () => 'glibcVersionRuntime' in Object(process.report.getReport()).header;
  const native = natives.length > 1 ? natives.filter((name) => name.endsWith('-musl') !== hasGlibc()) : natives;
  return [...native.map((name) => join(scope, name)), join(home, 'node_modules', '.bin')];
}

/**
 * Becomes the reef command, in the folder where the user typed `npm start`. In this process, so that signals reach it.
 * @param {string} entry
 * @param {string[]} args
 */
export async function runReef(entry, args) {
  process.env.REEF_COMMAND = 'npm start --';
  process.argv = [process.execPath, entry, ...(args.length > 0 ? args : ['test'])];
  process.chdir(process.env.INIT_CWD ?? '.');
  await import(pathToFileURL(entry).href);
}
