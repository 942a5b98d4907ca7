const NOT_SPACE = /\S/g;

/** Text that breaks its description. The message starts with the line. */
export class InputError extends Error {
  override name = 'InputError';
  /** What is wrong, without the place. */
  readonly reason: string;

  constructor(reason: string, place?: string) {
    super(place ? `${place}: ${reason}` : reason);
    this.reason = reason;
  }
}

/** Takes text apart into lines of tokens, one space apart. Spaces at the ends of lines and blank last lines are let be. */
export class LineReader {
  /** The sums of the counts that have a `total`, by name. */
  readonly totals = new Map<string, number>();
  /** Hears of each value that has bounds. */
  onBounded?: (path: string, value: number | bigint, min: number | bigint, max: number | bigint) => void;
  private readonly text: string;
  private line = '';
  private nextLineStart = 0;
  private row = 0;
  private at = 0;
  private begun = false;

  constructor(text: string) {
    this.text = text;
    this.takeLine();
  }

  /** What has not been read of the current line. */
  get ahead(): string {
    return this.line.slice(this.at);
  }

  get lineNumber(): number {
    return this.row + 1;
  }

  /** Claims the current line even if no token follows, as an empty list does. */
  begin(): void {
    this.begun = true;
  }

  token(path: string): string {
    const { line } = this;
    if (this.at >= line.length) this.fail(`${path} is missing: the ${this.atEnd() ? 'input' : 'line'} ends too soon`);
    const space = line.indexOf(' ', this.at);
    if (space === this.at) this.fail(`there is an extra space before ${path}`);
    const token = line.slice(this.at, space < 0 ? line.length : space);
    this.at += token.length + 1;
    this.begun = true;
    return token;
  }

  restOfLine(): string {
    const rest = this.ahead;
    this.at += rest.length;
    this.begun = true;
    return rest;
  }

  /** Moves to a new line, unless the current one is still new. */
  breakLine(): void {
    if (!this.begun) return;
    const rest = this.restOfLine();
    if (rest !== '') this.fail(`expected the end of the line, but found ${quoted(rest)}`);
    this.row++;
    this.takeLine();
  }

  finish(): void {
    this.breakLine();
    if (this.atEnd()) return;
    for (; this.line === ''; this.row++) this.takeLine();
    this.fail(`expected the end of the input, but found ${quoted(this.line)}`);
  }

  fail(cause: string): never {
    throw new InputError(cause, `line ${this.lineNumber}`);
  }

  atEnd(): boolean {
    NOT_SPACE.lastIndex = this.nextLineStart;
    return this.at >= this.line.length && !NOT_SPACE.test(this.text);
  }

  private takeLine(): void {
    const found = this.text.indexOf('\n', this.nextLineStart);
    const end = found < 0 ? this.text.length : found;
    this.line = this.text.slice(this.nextLineStart, end).trimEnd();
    this.nextLineStart = end + 1;
    this.at = 0;
    this.begun = false;
  }
}

/** The inverse of `LineReader`. */
export class LineWriter {
  /** Joined now and then, since a string of millions of small pieces takes twenty times its length. */
  private pieces: string[] = [];
  private readonly chunks: string[] = [];
  private tokens = 0;
  private begun = false;

  begin(): void {
    this.begun = true;
  }

  token(token: string): void {
    if (this.tokens++ > 0) this.pieces.push(' ');
    if (this.pieces.push(token) > 8192) {
      this.chunks.push(this.pieces.join(''));
      this.pieces = [];
    }
    this.begun = true;
  }

  breakLine(): void {
    if (this.begun) this.pieces.push('\n');
    this.tokens = 0;
    this.begun = false;
  }

  finish(): string {
    this.breakLine();
    return [...this.chunks, this.pieces.join('')].join('');
  }
}

export function quoted(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}...` : text);
}

/** What a statement calls the length at this path: "n" for ".tests.n", and "s.length" for a word's. */
export function lengthLabel(path: string): string {
  return /[^.]*(\.length)?$/.exec(fieldName(path).replace(/#$/, '.length'))?.[0] ?? path;
}

/** What all of a field's repeats are called: `tests.n`, for `tests[3].n`. */
export function fieldName(path: string): string {
  return path.replace(/^\.|\[\d+\]/g, '');
}
