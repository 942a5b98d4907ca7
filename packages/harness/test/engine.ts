// Calls the engine in the test's own process, which is several times quicker than starting the command.
import { environment, folder } from '@reef/test-support';
import { Engine } from '../src/engine.ts';
import { openReef } from '../src/library.ts';

/** The library, for a folder. `env` adds to the test's clean environment. A finished call leaves nothing to close. */
export const reefIn = (cwd, env = {}) => openReef({ cwd, env: environment(env) });

/** The same with the operations that the library does not export, such as `bundle` and `importProblems`. */
export const engineIn = (cwd, env = {}) => new Engine({ cwd, env: environment(env) });

/** Judges a problem made of these files. `verdicts` and `cells` are by solver, for its first case. */
export async function judge(files, { env, ...options } = {}) {
  const root = folder(files);
  const document = await (await reefIn(root, env)).test({ problems: ['.'], ...options });
  const cells = Object.fromEntries(document.results.toReversed().map((cell) => [cell.solver, cell]));
  const verdicts = Object.fromEntries(Object.entries(cells).map(([name, { verdict }]) => [name, verdict]));
  return { ...document, root, cells, verdicts };
}
