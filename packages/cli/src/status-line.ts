import { visibleLine } from '@reef/core/visible';

const REDRAW_MS = 50;
const CLEAR_LINE = '\r\u001b[2K';

/** Progress on standard error: one live line on a terminal, and a plain line for each milestone elsewhere. */
export class StatusLine {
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
