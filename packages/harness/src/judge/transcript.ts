import { visibleBytes } from '@reef/core/visible';

const KEPT_BYTES = 4096;
const KEPT_LINES = 15;

type Piece = [speaker: string, bytes: Buffer];

/** The start and the end of a dialogue, in bounded memory. */
export class Transcript {
  private readonly head: Piece[] = [];
  private readonly tail: Piece[] = [];
  private skipped = false;

  add(speaker: 'solver' | 'judge', bytes: Buffer): void {
    if (this.head.length < 2 * KEPT_LINES) this.head.push([speaker, Buffer.from(bytes.subarray(0, KEPT_BYTES))]);
    else if (this.tail.push([speaker, Buffer.from(bytes.subarray(-KEPT_BYTES))]) > 2 * KEPT_LINES) {
      this.tail.shift();
      this.skipped = true;
    }
  }

  toString(): string {
    const lines = this.skipped
      ? [...linesOf(this.head), '...', ...linesOf(this.tail)]
      : linesOf([...this.head, ...this.tail]);
    const kept =
      lines.length > 2 * KEPT_LINES ? [...lines.slice(0, KEPT_LINES), '...', ...lines.slice(-KEPT_LINES)] : lines;
    return kept.join('\n') || '(nothing was said)';
  }
}

/** A line may arrive in several pieces, so a speaker's pieces are joined first. */
function linesOf(pieces: Piece[]): string[] {
  const turns: Piece[] = [];
  for (const [speaker, bytes] of pieces) {
    const last = turns.at(-1);
    if (last?.[0] === speaker) last[1] = Buffer.concat([last[1], bytes]);
    else turns.push([speaker, bytes]);
  }
  return turns.flatMap(([speaker, bytes]) =>
    visibleBytes(bytes)
      .replace(/\n$/, '')
      .split('\n')
      .map((line) => `${speaker.padEnd(6)} > ${line.slice(0, 200)}`),
  );
}
