import { join } from 'node:path';
import { CHECKOUT, folder, PATIENT, run } from '@reef/test-support';
import { expect } from 'vitest';

export const REEF = join(CHECKOUT, 'dist/reef.js');

export const reef = (cwd, args, options) => run(cwd, process.execPath, [REEF, ...args], options);

/** Pastes a command that Reef printed into a shell. */
export const runPrinted = (cwd, command) =>
  run(cwd, 'sh', ['-c', `reef() { "$NODE" "$REEF" "$@"; }; ${command}`], { env: { NODE: process.execPath, REEF } });

export async function reefJson(cwd, args, options) {
  const result = await reef(cwd, [...args, '--json'], options);
  return { ...JSON.parse(result.stdout), exitCode: result.exitCode, stderr: result.stderr };
}

/** Judges a problem made of these files. `verdicts` and `cells` are by solver, for its first case. */
export async function judge(files, args = [], options = {}) {
  const root = folder(files);
  const document = await reefJson(root, ['test', '.', ...args], options);
  const cells = Object.fromEntries((document.results ?? []).toReversed().map((cell) => [cell.solver, cell]));
  return {
    ...document,
    root,
    cells,
    verdicts: Object.fromEntries(Object.entries(cells).map(([name, { verdict }]) => [name, verdict])),
  };
}

/** Runs reef in a real terminal. `press` sends keys by tmux's names, and waits for some text on the screen. */
export async function inTerminal(cwd, args, use) {
  const socket = join(folder(), 'tmux');
  const tmux = async (...words) => (await run(cwd, 'tmux', ['-S', socket, ...words])).stdout;
  await tmux('new-session', '-d', '-x', '100', '-y', '30', process.execPath, REEF, ...args);
  const press = async (keys, shown) => {
    await tmux('send-keys', ...keys);
    await expect.poll(() => tmux('capture-pane', '-p'), PATIENT).toContain(shown);
  };
  try {
    await use(press);
    await expect.poll(() => tmux('list-sessions'), PATIENT).toBe('');
  } finally {
    await tmux('kill-server');
  }
}
