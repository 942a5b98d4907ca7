import Library from 'benchmark';
import lodash from 'lodash';
import { median } from 'simple-statistics';
import type { Variant } from './hot-loop.ts';

// Bundled, benchmark.js cannot find lodash by itself.
const Benchmark = Library.runInContext({ _: lodash, process }) as unknown as typeof Library;

/** One cycle of benchmark.js, with the preparing of its state. Short, so that most cycles escape interruption. */
const CYCLE_MS = 1.5;
const CYCLES = 3;
const MAX_STATES = 4096;
const LONGEST_WARM_UP = 8;

/** Times a variant over its inputs with benchmark.js. A pass is one call for each input, each with state of its own. */
export class TimedLoop {
  private readonly variant: Variant<unknown>;
  private readonly inputs: string[];
  private passMs = Number.POSITIVE_INFINITY;
  private checksum?: number;

  constructor(variant: Variant<unknown>, inputs: string[]) {
    this.variant = variant;
    this.inputs = inputs;
  }

  /** Runs until it has gone `steadyMs` without getting clearly faster, which is when the JIT has done its work. */
  warmUp(steadyMs: number): void {
    const began = performance.now();
    let [bestMs, improvedAt, now] = [Number.POSITIVE_INFINITY, began, began];
    do {
      const start = now;
      const [states] = this.prepare(1);
      const prepared = performance.now();
      this.consume(this.pass(states), 1);
      now = performance.now();
      if (now - prepared < 0.85 * bestMs) [bestMs, improvedAt] = [now - prepared, now];
      this.passMs = Math.min(this.passMs, Math.max(1e-4, now - start));
    } while (now - improvedAt < steadyMs && now - began < LONGEST_WARM_UP * steadyMs);
  }

  /** The median milliseconds a call, over a few cycles. */
  sample(): number {
    const passes = Math.max(1, Math.floor(Math.min(CYCLE_MS / this.passMs, MAX_STATES / this.inputs.length)));
    // benchmark.js compiles these three into one function, so they are source text and reach this object by a property.
    const benchmark = Object.assign(
      new Benchmark({
        setup: 'var loop = this.loop, passes = loop.prepare(this.count), done = 0, total = 0;',
        fn: 'total += loop.pass(passes[done++]);',
        teardown: 'loop.consume(total, done);',
        initCount: passes,
        minTime: Number.MIN_VALUE,
        maxTime: Number.NEGATIVE_INFINITY,
        minSamples: this.passMs > CYCLE_MS ? 1 : CYCLES,
      }),
      { loop: this },
    );
    benchmark.run();
    if (benchmark.error) throw benchmark.error;
    return (median(benchmark.stats.sample) * 1000) / this.inputs.length;
  }

  prepare(passes: number): unknown[][] {
    return Array.from({ length: passes }, () => this.inputs.map((input) => this.variant.prepare(input)));
  }

  pass(states: unknown[]): number {
    let total = 0;
    for (let at = 0; at < states.length; at++) total += this.variant.run(states[at]);
    return total;
  }

  /** Every pass does the same work on fresh state, so its results must add up the same. */
  consume(total: number, passes: number): void {
    if (!Number.isFinite(total)) throw new TypeError('run must return a finite number that depends on its work');
    this.checksum ??= total / passes;
    if (Math.abs(total / passes - this.checksum) > 1e-9 * Math.abs(this.checksum)) {
      throw new Error('its results change from call to call, so state is shared between calls');
    }
  }
}
