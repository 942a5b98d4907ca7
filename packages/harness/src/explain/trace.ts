/** Which lines a run reached, and how much it had printed by then. */
export class Trace {
  readonly lines = new Set<number>();
  private readonly steps: { step: number; line: number; printed: number }[];

  /** The programs of `switched-source.ts` write "#reef STEP LINE BYTES" to standard error. */
  constructor(stderr: string) {
    this.steps = [...stderr.matchAll(/^#reef (\d+) (\d+) (\d+)\r?$/gm)].map(([, step, line, printed]) => ({
      step: Number(step),
      line: Number(line),
      printed: Number(printed),
    }));
    for (const { line } of this.steps) this.lines.add(line);
  }

  /** The line that was running when the byte at `offset` was printed. Nothing if the trace has a gap there. */
  lineThatPrinted(offset: number): number | undefined {
    const { steps } = this;
    const at = steps.findLastIndex(({ printed }) => printed <= offset);
    const isLast = at === steps.length - 1;
    const isWhole = isLast
      ? steps[at]?.step === steps.length && steps.length < TRACED_STEPS
      : steps[at + 1].step === steps[at]?.step + 1;
    return isWhole ? steps[at].line : undefined;
  }
}

/** After this many steps, a program only tells of lines that are new. */
const TRACED_STEPS = 20_000;
