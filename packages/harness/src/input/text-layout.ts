/** Text that breaks its description. The message starts with the line. */
export class InputError extends Error {
  override name = 'InputError';
}

/** Takes text apart into lines of tokens, one space apart. Spaces at the ends of lines and blank last lines are let be. */
export class LineReader {
  private readonly lines: string[];
  private row = 0;
  private at = 0;
  private begun = false;

  constructor(text: string) {
    this.lines = text.split('\n').map((line) => line.trimEnd());
  }

  get lineNumber(): number {
    return this.row + 1;
  }

  /** Claims the current line even if no token follows, as an empty list does. */
  begin(): void {
    this.begun = true;
  }

  token(path: string): string {
    const line = this.lines[this.row] ?? '';
    if (this.at >= line.length) this.fail(`${path} is missing: the ${this.atEnd() ? 'input' : 'line'} ends too soon`);
    const space = line.indexOf(' ', this.at);
    if (space === this.at) this.fail(`there is an extra space before ${path}`);
    const token = line.slice(this.at, space < 0 ? line.length : space);
    this.at += token.length + 1;
    this.begun = true;
    return token;
  }

  restOfLine(): string {
    const rest = (this.lines[this.row] ?? '').slice(this.at);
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
    this.at = 0;
    this.begun = false;
  }

  finish(): void {
    this.breakLine();
    if (this.atEnd()) return;
    while (this.lines[this.row] === '') this.row++;
    this.fail(`expected the end of the input, but found ${quoted(this.lines[this.row])}`);
  }

  fail(cause: string): never {
    throw new InputError(`line ${this.lineNumber}: ${cause}`);
  }

  private atEnd(): boolean {
    return this.lines.slice(this.row).every((line, below) => line.length <= (below === 0 ? this.at : 0));
  }
}

/** The inverse of `LineReader`. */
export class LineWriter {
  private text = '';
  private tokens = 0;
  private begun = false;

  begin(): void {
    this.begun = true;
  }

  token(token: string): void {
    this.text += this.tokens++ === 0 ? token : ` ${token}`;
    this.begun = true;
  }

  breakLine(): void {
    if (this.begun) this.text += '\n';
    this.tokens = 0;
    this.begun = false;
  }

  finish(): string {
    this.breakLine();
    return this.text;
  }
}

export function quoted(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}...` : text);
}
