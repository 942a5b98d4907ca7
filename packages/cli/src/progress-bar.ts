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
