import { readFileSync } from 'node:fs';
import { Session as Inspector } from 'node:inspector/promises';
import { basename } from 'node:path';
import { loadModule } from '@reef/runner/load-module';

/** A second pass that does less than this share of the first one's work is living on what the first has kept. */
const LEAST_SHARE = 0.5;

/**
 * Whether a solver keeps results from one call to the next, as in a module-level memo. Time alone cannot tell that from
 * the JIT's gains, so this counts the blocks of code that run. Only work inside built-in functions is judged by time.
 */
export async function keepsResults(modulePath: string, inputPaths: string[]): Promise<boolean> {
  const inspector = new Inspector();
  inspector.connect();
  await inspector.post('Profiler.enable');
  await inspector.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
  const solve = (await loadModule(modulePath)).solve as (input: string) => string;
  const inputs = inputPaths.map((path) => readFileSync(path, 'utf8'));
  const pass = async () => {
    await inspector.post('Profiler.takePreciseCoverage');
    const began = performance.now();
    for (const input of inputs) solve(input);
    const ms = performance.now() - began;
    const { result } = await inspector.post('Profiler.takePreciseCoverage');
    const ranges = result
      .filter(({ url }) => url.endsWith(basename(modulePath)))
      .flatMap(({ functions }) => functions.flatMap((one) => one.ranges));
    return { ms, blocks: ranges.reduce((sum, { count }) => sum + count, 0) };
  };
  const [first, second] = [await pass(), await pass()];
  return second.blocks < LEAST_SHARE * first.blocks || (first.ms > 20 && second.ms < first.ms / 200);
}
