import type { Launchable, Runner } from './run.ts';
import { DAY_MS, type Limits, type PipedRun, type Run, signalName } from './run.ts';

/** A run whose standard output is in memory. */
export interface Captured {
  run: Run;
  output: Buffer;
}

const START_LIMIT_MS = 3000;

/**
 * A program that runs itself again and again, each time with fresh state. It is started with REEF_SERVE set.
 *
 * Request: "ARGUMENT_BYTES INPUT_BYTES\n", the arguments with a NUL after each, and the input.
 * Reply: "CODE MICROSECONDS PEAK_KB OUTPUT_BYTES ERROR_BYTES\n", the output, and the start of standard error. CODE is
 * minus the signal for a run that was killed. A server that cannot keep a run apart from the next just ends.
 */
export class WarmServer {
  alive = true;
  /** How many runs it has finished. */
  served = 0;
  private readonly process: PipedRun;
  private readonly patienceMs: number;
  private readonly waiting: ((reply?: Captured) => void)[] = [];
  private received: Buffer[] = [];
  private missing = 0;
  private isRetired = false;
  private timer?: NodeJS.Timeout;

  static async start(runner: Runner, server: Launchable, limits: Limits): Promise<WarmServer> {
    const program = { ...server, env: { ...server.env, REEF_SERVE: '1' } };
    const lasting = { timeMs: DAY_MS, memoryMb: limits.memoryMb, outputMb: Math.min(limits.outputMb, 32) };
    return new WarmServer(await runner.start({ program, limits: lasting }), Math.max(300, limits.timeMs / 2));
  }

  private constructor(process: PipedRun, patienceMs: number) {
    this.process = process;
    this.patienceMs = patienceMs;
    process.stdout.on('data', (bytes: Buffer) => this.receive(bytes));
    process.done.catch(() => {}).then(() => this.close());
  }

  /** Requests may overlap, and are served in order. Nothing if the server ends first, or the run takes too long. */
  run(input: Buffer, args: string[] = []): Promise<Captured | undefined> {
    if (!this.alive) return Promise.resolve(undefined);
    const { stdin } = this.process;
    const words = args.map((word) => `${word}\0`).join('');
    if (stdin.writableCorked === 0) {
      stdin.cork();
      setImmediate(() => stdin.uncork());
    }
    stdin.write(`${Buffer.byteLength(words)} ${input.length}\n${words}`);
    stdin.write(input);
    return new Promise((resolve) => {
      if (this.waiting.push(resolve) === 1) this.restartTimer();
    });
  }

  /** Closes it once it has served the requests that it has. */
  retire(): void {
    this.isRetired = true;
    if (this.waiting.length === 0) this.close();
  }

  close(): void {
    if (this.alive) this.process.stop();
    this.alive = false;
    clearTimeout(this.timer);
    for (const resolve of this.waiting.splice(0)) resolve();
  }

  private receive(bytes: Buffer): void {
    this.received.push(bytes);
    this.missing -= bytes.length;
    if (this.missing > 0 || !this.alive) return;
    let rest = Buffer.concat(this.received);
    for (let start = rest.indexOf(10) + 1; start > 0; start = rest.indexOf(10) + 1) {
      const header = rest.toString('latin1', 0, start);
      if (!/^-?\d+( \d+){4}\n$/.test(header)) {
        this.close();
        return;
      }
      const [code, micros, peakKb, outputBytes, errorBytes] = header.split(' ').map(Number);
      const end = start + outputBytes + errorBytes;
      this.missing = end - rest.length;
      if (this.missing > 0) break;
      const run: Run = {
        ending: code < 0 ? { kind: 'signal', signal: signalName(-code) } : { kind: 'exit', code },
        exceeded: null,
        cpuMs: null,
        wallMs: micros / 1000,
        peakRssBytes: peakKb * 1024,
        stderr: rest.subarray(start + outputBytes, end),
      };
      this.served++;
      this.waiting.shift()?.({ run, output: rest.subarray(start, start + outputBytes) });
      rest = rest.subarray(end);
    }
    this.received = [rest];
    this.restartTimer();
    if (this.isRetired) this.retire();
  }

  private restartTimer(): void {
    clearTimeout(this.timer);
    if (this.waiting.length === 0) return;
    const { served } = this;
    // This process may have been too busy to read a reply that came in time, so it looks once more.
    const giveUp = () => setImmediate(() => this.served === served && this.close());
    this.timer = setTimeout(giveUp, this.patienceMs + (served === 0 ? START_LIMIT_MS : 0));
  }
}
