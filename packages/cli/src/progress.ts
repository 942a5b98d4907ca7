import { visibleLine } from '@reef/core/visible';

const REDRAW_MS = 50;
const CLEAR_LINE = '\r\u001b[2K';

/** Progress on standard error: one live line on a terminal, and a plain line for each milestone elsewhere. */
export class Progress {
  private readonly live = process.stderr.isTTY && process.env.TERM !== 'dumb';
  private drawnAt = Number.NEGATIVE_INFINITY;
  private loggedAt = performance.now();

  /** Elsewhere than on a terminal, this shows only after 5 s of silence. */
  update(text: () => string): void {
    const now = performance.now();
    if (!this.live && now - this.loggedAt > 5000) this.milestone(text());
    if (!this.live || now - this.drawnAt < REDRAW_MS) return;
    this.drawnAt = now;
    // With wrapping off, a long line cannot leave pieces behind.
    process.stderr.write(`${CLEAR_LINE}\u001b[?7l${visibleLine(text())}\u001b[?7h`);
  }

  milestone(text: string): void {
    this.loggedAt = performance.now();
    this.drawnAt = Number.NEGATIVE_INFINITY;
    if (this.live) this.update(() => text);
    else process.stderr.write(`${visibleLine(text)}\n`);
  }

  clear(): void {
    if (this.live) process.stderr.write(CLEAR_LINE);
  }
}

/** How far a list of jobs has come, and about how long the rest will take. */
export class ProgressBar {
  private readonly total: number;
  private readonly began = performance.now();
  private done = 0;
  private worked = 0;

  constructor(total: number) {
    this.total = total;
  }

  /** A job that `tookNoTime` says nothing of the pace. */
  advance(tookNoTime = false): void {
    this.done++;
    if (!tookNoTime) this.worked++;
  }

  text(): string {
    const filled = Math.round((20 * this.done) / this.total);
    const seconds = (((performance.now() - this.began) / 1000) * (this.total - this.done)) / this.worked;
    const left =
      this.worked === 0
        ? ''
        : `, about ${seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`} left`;
    return `[${'#'.repeat(filled).padEnd(20, '.')}] ${this.done}/${this.total}${left}`;
  }
}
