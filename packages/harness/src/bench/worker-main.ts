// Times one solver in a process of its own, so that no other's code shapes its JIT state.

import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { hashOf } from '@reef/core/hash';
import { loadModule } from '@reef/runner/load-module';
import { serveRequests, takePrinted } from '@reef/runner/serve-requests';
import type { HotLoop, Variant } from './hot-loop.ts';
import { keepsResults } from './kept-results.ts';
import { TimedLoop } from './timed-loop.ts';

/** A variant of a hot loop in a built bench.ts or, without `loop`, a built solver's `solve`. */
export interface Subject {
  modulePath: string;
  loop?: { name: string; variant: string };
}

/** A hot loop without its code. */
export interface LoopOutline {
  name: string;
  variants: string[];
  agreeOn?: string;
}

export type BenchRequest =
  | { outline: string }
  | { repeats: string; inputPaths: string[] }
  | { load: Subject; inputPaths: string[]; warmUpMs: number }
  | 'sample'
  | 'outputs';

let timed: TimedLoop;
let outputs: () => string[];

serveRequests(async (request: BenchRequest) => {
  takePrinted();
  if (request === 'sample') return timed.sample();
  if (request === 'outputs') return outputs();
  if ('outline' in request) return outlineOf([(await loadModule(request.outline)).default].flat() as HotLoop[]);
  if ('repeats' in request) return keepsResults(request.repeats, request.inputPaths);
  const { modulePath, loop } = request.load;
  if (loop) optimiseSooner();
  const loaded = await loadModule(modulePath);
  const inputs = request.inputPaths.map((path) => readFileSync(path, 'utf8'));
  const solve = loaded.solve as (input: string) => string;
  const variant = loop
    ? (loaded.default as HotLoop[]).find(({ name }) => name === loop.name)?.variants[loop.variant]
    : wholeSolver(solve);
  outputs = () =>
    inputs.map((input) =>
      loop ? outcomeOf(variant as Variant<unknown>, input) : ((output) => takePrinted() + output)(solve(input)),
    );
  timed = new TimedLoop(variant as Variant<unknown>, inputs);
  timed.warmUp(request.warmUpMs);
  return null;
});

/** Nothing unless these are whole hot loops with different names. */
function outlineOf(loops: HotLoop[]): LoopOutline[] | undefined {
  const isWhole = (loop: HotLoop) =>
    typeof loop?.name === 'string' &&
    Object.values(loop.variants ?? [null]).every(
      (variant) => typeof variant?.prepare === 'function' && typeof variant.run === 'function',
    );
  if (!loops.every(isWhole) || new Set(loops.map(({ name }) => name)).size < loops.length) return undefined;
  return loops.map(({ name, variants, agreeOn }) => ({ name, variants: Object.keys(variants), agreeOn }));
}

function outcomeOf(variant: Variant<unknown>, input: string): string {
  const state = variant.prepare(input);
  const result = variant.run(state);
  return hashOf(JSON.stringify(variant.outcome ? variant.outcome(state) : result) ?? '');
}

/** A short loop with a long `prepare` is called too seldom for V8 to optimise it within the warm-up. */
function optimiseSooner(): void {
  const isNode20 = Number.parseInt(process.versions.v8, 10) <= 11;
  setFlagsFromString(isNode20 ? '--interrupt-budget=12000' : '--invocation-count-for-turbofan=300');
}

function wholeSolver(solve: (input: string) => string): Variant<string> {
  return {
    prepare: (input) => input,
    run(input) {
      const output = solve(input);
      if (typeof output !== 'string') throw new TypeError('solve must return its string at once to be timed warm');
      // Reading a character makes V8 join a string that was built from pieces, which printing it would do too.
      return output.length + (output.charCodeAt(output.length >> 1) || 0);
    },
  };
}
