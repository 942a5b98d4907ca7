import { type ByteSource, CHUNK_BYTES } from './byte-source.ts';

const LF = 10;
const SPACE = 32;
/** Longer tokens are compared in the file, and are never numbers. */
export const HEAD_BYTES = 8192;

/** Walks through tokens, and the gaps of white space before them, in constant memory. */
export class Tokenizer {
  readonly source: ByteSource;
  /** The token's first bytes. */
  readonly head = Buffer.allocUnsafe(HEAD_BYTES);
  start = 0;
  /** 0 at the end. */
  length = 0;
  line = 1;
  /** The token's number on its line, from 1. */
  column = 0;
  gapStart = 0;
  gapNewlines = 0;
  /** Where the gap's last line starts. What comes before that is trailing space. */
  indentStart = 0;
  gapOnlySpaces = true;
  private readonly spare: Buffer;
  private chunk: Buffer = Buffer.alloc(0);
  private chunkStart = 0;
  private at = 0;

  constructor(source: ByteSource) {
    this.source = source;
    this.spare = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, source.size));
  }

  next(): void {
    this.gapStart = this.chunkStart + this.at;
    this.indentStart = this.gapStart;
    this.gapNewlines = 0;
    this.gapOnlySpaces = true;
    for (; (this.at < this.chunk.length || this.refill()) && isSpace(this.chunk[this.at]); this.at++) {
      const byte = this.chunk[this.at];
      if (byte === LF) {
        this.gapNewlines++;
        this.indentStart = this.chunkStart + this.at + 1;
      } else if (byte !== SPACE) this.gapOnlySpaces = false;
    }
    this.line += this.gapNewlines;
    this.column = this.gapNewlines > 0 ? 1 : this.column + 1;
    this.start = this.chunkStart + this.at;
    let length = 0;
    for (; (this.at < this.chunk.length || this.refill()) && !isSpace(this.chunk[this.at]); this.at++, length++) {
      if (length < HEAD_BYTES) this.head[length] = this.chunk[this.at];
    }
    this.length = length;
  }

  private refill(): boolean {
    this.chunkStart += this.chunk.length;
    this.chunk = this.source.read(this.chunkStart, CHUNK_BYTES, this.spare);
    this.at = 0;
    return this.chunk.length > 0;
  }
}

function isSpace(byte: number): boolean {
  return byte === SPACE || (byte >= 9 && byte <= 13);
}
