import { Random } from '@reef/input/random';
import { HURTING_SHAPES } from '@reef/input/shapes';
import type { Recipe } from '../inputs/input-source.ts';

/** Most mistakes show on tiny inputs, where runs are quick and there is little left to shrink. */
const TINY_SIZES = [1, 2, 3, 2, 4, 3, 5, 4, 3, 6, 5, 4, 7, 5, 8];
const LARGEST_TINY = 8;
/** What a run costs whatever its input, in bytes of input. A call of a module's `solve` needs no process. */
const OVERHEAD_BYTES = { process: 300, call: 30 };
/** The first inputs are all tiny, so that a solver that is plainly wrong needs no shrinking. */
const OPENING = 3;
const OWN_OPENING = 10;
const MOST_SLOW_RUNS = 3;
/** After this many refusals in a row, the validator has a rule that Reef's inputs of that size will not meet. */
const MOST_REFUSALS = { tiny: 100, middle: 40, largest: 2 * HURTING_SHAPES.length, program: 0 };

const SHAPES_IN_TURN = [...HURTING_SHAPES, {}, {}];

export interface ScheduleOptions {
  seed: number;
  /** The generators that take a size, which are the description's or Reef's own, and the programs. */
  described: string[];
  programs: string[];
  /** Whether `described` is Reef's own generator. */
  isOwn?: boolean;
  /** Whether both the solver and the reference are modules that Reef calls. */
  isCalled?: boolean;
  largestSize?: number;
  size?: number | 'max';
  maxSize?: number;
  budgetMs: number;
}

/** One kind of input: a band of sizes, or a program. It has its own seeds, so no stream's turns change another's inputs. */
export interface Stream {
  band: 'tiny' | 'middle' | 'largest' | 'program';
  generators: string[];
  /** Its part of the bytes, and of the time. */
  share: number;
  timeShare: number;
  random: Random;
  turns: number;
  bytes: number;
  finished: number;
  spentMs: number;
  slowRuns: number;
  refusals: number;
}

export interface Turn {
  stream: Stream;
  recipe: Recipe;
}

const SHARES = { tiny: 0.45, middle: 0.35, largest: 0.2, program: 0.5 };
/** A problem's own generator knows its traps, so Reef's leaves it most of the work. */
const SHARES_BESIDE_PROGRAMS = { tiny: 0.1, middle: 0.08, largest: 0.1, program: 0.5 };
const TIME_SHARES_BESIDE_PROGRAMS = { tiny: 0.3, middle: 0.2, largest: 0.4, program: 1.1 };

/**
 * Says which input comes next. Streams share the work by bytes, and each gets at least the square root of all turns, so
 * the seed alone decides the order. Only a stream that has used up its part of the time is passed over.
 */
export class Schedule {
  /** Set once the reference has been too slow: no size goes above it. */
  ceiling?: number;
  private readonly options: ScheduleOptions;
  private readonly all: Stream[];
  /** Those that are still of use. */
  private streams: Stream[];
  private turns = 0;
  private largestAnswered = 0;

  constructor(options: ScheduleOptions) {
    this.options = options;
    const { seed, described, programs, size } = options;
    const bands = size !== undefined ? (['largest'] as const) : (['tiny', 'largest', 'middle'] as const);
    const kinds = [
      ...(described.length > 0 ? bands.map((band) => ({ band, generators: described })) : []),
      ...programs.map((name) => ({ band: 'program' as const, generators: [name] })),
    ];
    const fresh = { turns: 0, bytes: 0, finished: 0, spentMs: 0, slowRuns: 0, refusals: 0 };
    const isBeside = options.isOwn && programs.length > 0;
    const seeds = new Random(seed);
    this.all = kinds.map((kind) => ({
      ...kind,
      ...fresh,
      share: (isBeside ? SHARES_BESIDE_PROGRAMS : SHARES)[kind.band],
      timeShare: isBeside ? TIME_SHARES_BESIDE_PROGRAMS[kind.band] : 1,
      random: new Random(seeds.int(0, 2 ** 50)),
    }));
    this.streams = this.all;
  }

  /** The time that Reef's own inputs have taken from the problem's generators. */
  get takenMs(): number {
    const isBeside = this.options.isOwn && this.options.programs.length > 0;
    return this.all.reduce((sum, { band, spentMs }) => sum + (isBeside && band !== 'program' ? spentMs : 0), 0);
  }

  /** With `quickerThanMs`, only from a stream whose runs have been that quick. Nothing if no stream is left. */
  next(quickerThanMs?: number): Turn | undefined {
    const usable = this.streams.filter(
      ({ spentMs, finished }) => quickerThanMs === undefined || spentMs < quickerThanMs * finished,
    );
    const totalMs = Math.max(
      this.options.budgetMs,
      usable.reduce((sum, { spentMs }) => sum + spentMs, 0),
    );
    const shares = usable.reduce((sum, { timeShare }) => sum + timeShare, 0);
    const open = usable.filter(({ spentMs, timeShare }) => spentMs <= (1.2 * totalMs * timeShare) / shares);
    const least = (measure: (stream: Stream) => number) =>
      open.reduce((a, b) => (measure(b) < measure(a) ? b : a), open[0]);
    if (open.length === 0) return undefined;
    const overhead = OVERHEAD_BYTES[this.options.isCalled ? 'call' : 'process'];
    const rarest = least(({ turns }) => turns);
    const stream =
      this.opening(open) ??
      (rarest.turns ** 2 < this.turns
        ? rarest
        : least(({ turns, bytes, share }) => (turns * overhead + bytes) / share));
    this.turns++;
    return { stream, recipe: this.recipeFor(stream, stream.turns++) };
  }

  /** Counts the length of an input that has a size, or corrects a guess at it. */
  made({ stream }: Turn, bytes: number): void {
    stream.bytes += bytes;
  }

  spent({ stream }: Turn, ms: number): void {
    stream.spentMs += ms;
  }

  finished({ stream, recipe }: Turn): void {
    stream.finished++;
    stream.refusals = 0;
    if (recipe.exact) this.largestAnswered = Math.max(this.largestAnswered, recipe.size ?? 0);
  }

  /** One of Reef's own inputs was of no use, because the validator or the reference would not take it. */
  refused({ stream }: Turn): void {
    if (++stream.refusals >= MOST_REFUSALS[stream.band]) this.streams = this.streams.filter((one) => one !== stream);
  }

  /** The reference could not answer in time. Returns whether there is anything else to try. */
  tooSlow({ stream, recipe: { size } }: Turn): boolean {
    // A tiny input of Reef's own is slow because of its values, which no ceiling on the size would lower.
    const hasNoCeiling = this.options.isOwn && ((size ?? 0) <= LARGEST_TINY || this.options.size !== undefined);
    if (stream.band === 'program' || size === undefined || hasNoCeiling) {
      if (++stream.slowRuns >= MOST_SLOW_RUNS && stream.slowRuns > stream.finished / 50)
        this.streams = this.streams.filter((one) => one !== stream);
      return true;
    }
    const below = Math.min(size - 1, Math.max(this.largestAnswered, LARGEST_TINY));
    this.ceiling = Math.min(this.ceiling ?? size, size - 1, Math.floor(Math.sqrt(size * below)));
    return this.ceiling >= 1 && this.options.size === undefined;
  }

  /** The small inputs that come before all others. */
  private opening(open: Stream[]): Stream | undefined {
    const small = open.filter(({ band }) => band === 'tiny' || (band === 'program' && this.options.isOwn));
    const turns = this.options.isOwn ? OWN_OPENING : OPENING;
    return this.turns < turns && open[0].band === 'tiny' ? small.at(-1 - (this.turns % small.length)) : undefined;
  }

  private recipeFor({ band, generators, random }: Stream, turn: number): Recipe {
    const { largestSize = 1, size: wanted, maxSize = Number.POSITIVE_INFINITY, isOwn } = this.options;
    // A program knows nothing of the largest size that Reef has learnt.
    const fixed = wanted !== 'max' ? wanted : band === 'program' && isOwn ? undefined : this.options.largestSize;
    const recipe = { generator: generators[turn % generators.length], seed: random.int(1, 2 ** 31 - 1) };
    if (band === 'program')
      return { ...recipe, size: fixed ?? (Number.isFinite(maxSize) ? random.int(1, maxSize) : undefined) };
    const bound = Math.min(maxSize, this.ceiling ?? maxSize);
    const top = Math.min(fixed ?? largestSize, largestSize, bound);
    const size = {
      tiny: TINY_SIZES[Math.floor(turn / generators.length) % TINY_SIZES.length],
      // Evenly on a log scale, in an order that leaves no long gap at any time.
      middle: Math.round(LARGEST_TINY * (top / LARGEST_TINY) ** ((0.5 + turn * 0.618034) % 1)),
      largest: top,
    }[band];
    return {
      ...recipe,
      size: Math.max(1, Math.min(size, top)),
      exact: band === 'largest',
      ...(isOwn && band !== 'tiny' && { shape: SHAPES_IN_TURN[turn % SHAPES_IN_TURN.length] }),
      ...(Number.isFinite(bound) && { capped: true }),
    };
  }
}
