// Calls one solver's `solve` again and again in one process.
import { loadModule } from '../process/load-module.ts';
import { serveRequests, takePrinted } from '../process/serve-requests.ts';

export type SolveRequest = { load: string } | { inputs: string[] };
export type SolveResult = { output: string; ms: number } | { threw: true };

/** A batch ends early after this long, so that its time limit can be that of one call. */
const BATCH_MS = 200;

let solve: (input: string) => unknown;

serveRequests(async (request: SolveRequest): Promise<SolveResult[]> => {
  if ('load' in request) {
    solve = (await loadModule(request.load)).solve as typeof solve;
    if (typeof solve !== 'function' || takePrinted() !== '') throw new TypeError('it is a script');
    return [];
  }
  const results: SolveResult[] = [];
  const end = performance.now() + BATCH_MS;
  for (const input of request.inputs) {
    results.push(await call(input));
    if (performance.now() > end) break;
  }
  return results;
});

async function call(input: string): Promise<SolveResult> {
  const began = performance.now();
  try {
    const output = await solve(input);
    return typeof output === 'string'
      ? { output: takePrinted() + output, ms: performance.now() - began }
      : { threw: true };
  } catch {
    return { threw: true };
  } finally {
    takePrinted();
  }
}
