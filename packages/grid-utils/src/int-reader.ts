import { Grid } from './grid.ts';

const SPACE = 32;
const MINUS = 45;
const ZERO = 48;

/** Reads integers separated by any white space, with no allocation per number. Exact up to 2^53. */
export class IntReader {
  private readonly text: string;
  private at = 0;

  /** O(1). */
  constructor(text: string) {
    this.text = text;
  }

  /** The next integer. Throws if there is none, or the next token is something else. O(its length). */
  next(): number {
    const { text } = this;
    const end = text.length;
    let at = this.at;
    while (at < end && text.charCodeAt(at) <= SPACE) at++;
    const negative = at < end && text.charCodeAt(at) === MINUS;
    if (negative) at++;
    const start = at;
    let value = 0;
    for (; at < end; at++) {
      const code = text.charCodeAt(at);
      if (code <= SPACE) break;
      if (code < ZERO || code > ZERO + 9) this.fail(start);
      value = value * 10 + (code - ZERO);
    }
    if (at === start) this.fail(start);
    this.at = at;
    return negative ? 0 - value : value;
  }

  /** The next `count` integers. O(their length). */
  list(count: number): number[] {
    return Array.from({ length: count }, () => this.next());
  }

  /** The next `rows * cols` integers, top row first. Each fits in 32 bits. O(their length). */
  grid(rows: number, cols: number): Grid {
    const grid = new Grid(rows, cols);
    for (let cell = 0; cell < grid.cells.length; cell++) grid.cells[cell] = this.next();
    return grid;
  }

  /**
   * The next `rows * cols` characters that are not white space, each as its position in `alphabet`: with '.#', a wall
   * is 1. Throws if one is not in it. O(their length * the alphabet's).
   */
  charGrid(rows: number, cols: number, alphabet: string): Grid {
    const grid = new Grid(rows, cols);
    for (let cell = 0; cell < grid.cells.length; cell++, this.at++) {
      while (this.text.charCodeAt(this.at) <= SPACE) this.at++;
      grid.cells[cell] = this.at < this.text.length ? alphabet.indexOf(this.text[this.at]) : -1;
      if (grid.cells[cell] < 0) this.fail(this.at, `one of ${JSON.stringify(alphabet)}`);
    }
    return grid;
  }

  private fail(at: number, expected = 'an integer'): never {
    const found = at < this.text.length ? JSON.stringify(this.text.slice(at, at + 20)) : 'the end of the input';
    throw new SyntaxError(`Expected ${expected} at character ${at}, but found ${found}`);
  }
}
