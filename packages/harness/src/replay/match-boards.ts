import { cellsIn, distance, type Fit, type FramePair, type Renaming, sameBoard } from './notation.ts';
import type { Frame } from './parse-frames.ts';
import { goesOn, kindOf, type Recording, type Row } from './recording.ts';

/** After this many boards in a row with no equal, the solvers have parted. */
const MAX_MISSES = 8;
/** How many of the fine solver's next frames may be the counterpart of a board with no equal. */
const NEAR_FRAMES = 12;

/** Places in the coarse solver's frames and in the fine one's. For a miss, `fine` is that of the match before it. */
interface Link {
  coarse: number;
  fine: number;
}

/** Finds the boards of the solver that shows fewer steps, the coarse one, in order among those of the fine one. */
export class BoardMatcher {
  private readonly recordings: Recording[];
  private readonly sourceSide: number;
  private readonly coarseSide: number;
  private readonly coarse: Frame[];
  private readonly fine: Frame[];

  /** `sourceSide` is the solver whose cells a renaming starts from. */
  constructor(recordings: Recording[], sourceSide: number, coarseSide: number) {
    this.recordings = recordings;
    this.sourceSide = sourceSide;
    this.coarseSide = coarseSide;
    this.coarse = recordings[coarseSide].frames;
    this.fine = recordings[1 - coarseSide].frames;
  }

  fit(renaming: Renaming): Fit {
    const { matches, misses } = this.walk(renaming);
    const firstOfEachKind = new Map(misses.toReversed().map((miss) => [kindOf(this.coarse[miss.coarse]), miss]));
    return {
      agreeing: matches.map((link) => this.pairOf(link)),
      doubtful: [...firstOfEachKind.values()]
        .slice(-MAX_MISSES)
        .flatMap((miss) => this.near(miss).map((link) => this.pairOf(link))),
    };
  }

  /** Solvers with the same result may still show different moments, so only those that `disagree` can be said to part. */
  rows(renaming: Renaming, disagree: boolean): { rows: Row[]; firstAfterStop: number } {
    const { matches, misses } = this.walk(renaming);
    const parting = disagree ? this.partingMiss(matches, misses) : undefined;
    const counterpart = parting && this.counterpartOf(parting, matches, renaming);
    const rows: Row[] = [];
    const add = (coarse?: Frame, fine?: Frame) => rows.push(this.coarseSide === 0 ? [coarse, fine] : [fine, coarse]);
    let done: Link = { coarse: -1, fine: -1 };
    const addUpTo = (link: Link) => {
      for (const frame of this.coarse.slice(done.coarse + 1, link.coarse)) add(frame, undefined);
      for (const frame of this.fine.slice(done.fine + 1, link.fine)) add(undefined, frame);
      done = link;
    };
    for (const link of counterpart ? [...matches, counterpart] : matches) {
      addUpTo(link);
      add(this.coarse[link.coarse], this.fine[link.fine]);
    }
    const after = rows.length;
    addUpTo({ coarse: this.coarse.length, fine: this.fine.length });
    const stops = disagree && !counterpart && after < rows.length && this.oneStops(matches, parting, renaming);
    return { rows, firstAfterStop: stops ? after : -1 };
  }

  private walk(renaming: Renaming): { matches: Link[]; misses: Link[] } {
    const matches: Link[] = [];
    const misses: Link[] = [];
    let last: Link = { coarse: -1, fine: -1 };
    for (let coarse = 0; coarse < this.coarse.length && coarse - last.coarse <= MAX_MISSES; coarse++) {
      let fine = last.fine + 1;
      while (fine < this.fine.length && !this.agree({ coarse, fine }, renaming)) fine++;
      if (fine < this.fine.length) {
        last = { coarse, fine };
        matches.push(last);
      } else if (last.fine >= 0 && this.agree({ coarse, fine: last.fine }, renaming)) last = { ...last, coarse };
      else misses.push({ coarse, fine: last.fine });
    }
    return { matches, misses };
  }

  /** The first miss after the last match. A kind of frame that missed before a match shows some other moment. */
  private partingMiss(matches: Link[], misses: Link[]): Link | undefined {
    const lastMatched = matches.at(-1)?.coarse ?? -1;
    const kind = ({ coarse }: Link) => kindOf(this.coarse[coarse]);
    const harmless = new Set(misses.filter(({ coarse }) => coarse < lastMatched).map(kind));
    return misses.find((miss) => !harmless.has(kind(miss)));
  }

  /** The fine solver's frame that the missed board should have been, if the two can be compared at all. */
  private counterpartOf(miss: Link, matches: Link[], renaming: Renaming): Link | undefined {
    const near = this.near(miss);
    if (this.recordings[1 - this.coarseSide].ending !== 'whole' && near.length < NEAR_FRAMES) return undefined;
    const frame = this.coarse[miss.coarse];
    const earlier = matches.filter(({ coarse }) => kindOf(this.coarse[coarse]) === kindOf(frame));
    // Several steps in a row may leave one board, so the kind that the earlier frames stand for is the last of these.
    const latest = earlier.at(-1);
    const equals = latest ? [latest, ...this.near(latest).filter((link) => this.agree(link, renaming))] : [];
    const lastEqual = equals.at(-1)?.fine ?? -1;
    const kinds = new Set(equals.map(({ fine }) => kindOf(this.fine[fine])));
    const expected = near.filter(({ fine }) => fine > lastEqual && kinds.has(kindOf(this.fine[fine])));
    const nearKinds = near.map(({ fine }) => kindOf(this.fine[fine]));
    const nextRound = near.filter((_, at) => nearKinds.indexOf(nearKinds[at]) === at);
    const [closest] = (expected.length > 0 ? expected.slice(0, kinds.size) : nextRound)
      .map((link) => ({ link, cells: distance(this.pairOf(link), renaming) }))
      .sort((a, b) => a.cells - b.cells || b.link.fine - a.link.fine);
    if (closest === undefined || !Number.isFinite(closest.cells)) return undefined;
    return latest || this.sharesCells(closest.link, renaming) ? closest.link : undefined;
  }

  /** Whether most of the kinds of cell in each frame are ones that the other solver writes too. */
  private sharesCells(link: Link, renaming: Renaming): boolean {
    const renamed = (cells: Set<string>) => new Set([...cells].map((cell) => renaming.get(cell) ?? cell));
    const [source, other] = this.pairOf(link).map((frame) => cellsIn([frame]));
    const [allSource, allOther] = [this.sourceSide, 1 - this.sourceSide].map((side) =>
      cellsIn(this.recordings[side].frames),
    );
    const mostIn = (cells: Set<string>, all: Set<string>) =>
      2 * [...cells].filter((cell) => all.has(cell)).length >= cells.size;
    return mostIn(renamed(source), allOther) && mostIn(other, renamed(allSource));
  }

  private oneStops(matches: Link[], parting: Link | undefined, renaming: Renaming): boolean {
    const last = matches.at(-1);
    if (last === undefined) return false;
    const ofLastKind = matches.filter(({ coarse }) => kindOf(this.coarse[coarse]) === kindOf(this.coarse[last.coarse]));
    if (last.fine === this.fine.length - 1)
      return (
        parting !== undefined &&
        this.recordings[1 - this.coarseSide].ending !== 'cut' &&
        kindOf(this.coarse[parting.coarse]) === kindOf(this.coarse[last.coarse])
      );
    const { ending } = this.recordings[this.coarseSide];
    if (last.coarse < this.coarse.length - 1 || ending === 'cut') return false;
    const lastEqual = this.fine.findLastIndex((_, fine) => this.agree({ coarse: last.coarse, fine }, renaming));
    const matched = new Set(matches.map(({ fine }) => this.fine[fine]));
    // A solver that shows the board before each round has no frame for the board after the last.
    const spare = ofLastKind[0].fine === 0 ? 1 : 0;
    return ending === 'failed' || goesOn(this.fine, matched, kindOf(this.fine[last.fine]), lastEqual, spare);
  }

  private near({ coarse, fine }: Link): Link[] {
    return this.fine.slice(fine + 1, fine + 1 + NEAR_FRAMES).map((_, at) => ({ coarse, fine: fine + 1 + at }));
  }

  private agree(link: Link, renaming: Renaming): boolean {
    return sameBoard(this.pairOf(link), renaming);
  }

  private pairOf({ coarse, fine }: Link): FramePair {
    const [a, b] = [this.coarse[coarse], this.fine[fine]];
    return this.sourceSide === this.coarseSide ? [a, b] : [b, a];
  }
}
