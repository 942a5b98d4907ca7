// What is certain about a failure, where no edit mends it.

import { ReefError } from '@reef/core/errors';
import { findLayout } from '@reef/input/inference/find-layout';
import { isFormula, splitLines, take } from '@reef/input/inference/layout';
import type { FileSolver } from '@reef/problem/solvers';
import type { Finding } from '@reef/results/explain-document';
import { isWrongOutput } from '@reef/results/verdict';
import { around, LOOP, type ParsedSource } from '../edits/syntax.ts';
import { placeOfCrash } from '../judge/crash-line.ts';
import { passOverBrokenParts } from '../stress/broken-parts.ts';
import type { Counterexample } from '../stress/probe.ts';
import type { SearchSetup } from '../stress/search-setup.ts';
import { firstWrongToken } from './clues.ts';
import type { Screen } from './screen.ts';
import type { Trace } from './trace.ts';
import type { Tracer } from './tracer.ts';

/** With fewer passing inputs, a line that none of them runs proves nothing. */
const LEAST_PASSING = 20;
const MOST_TRACES = { count: 60, ms: 20_000 };
const MOST_LINES = 3;
const MOST_TESTS = 20;
const READS = /\b(input|readline|scanf|cin|next\w*|readLine|solve)\b|\+\+\]/i;
const PRINTS = /\b(printf|puts|putchar|cout|print|println|stdout\.write|console\.log)\b/;

export interface Suspect {
  /** By default, the solver's own file. */
  path?: string;
  line: number;
  finding: Finding;
}

/** What is needed to study a failure. */
export interface Study {
  source: ParsedSource;
  failure: Counterexample;
  screen: Screen;
  tracer: Tracer;
}

/** The line of a crash, or of the first overflow or access out of bounds, which only run-time checks can show. */
export async function crashOf(
  { session, problem, probe }: SearchSetup,
  solver: FileSolver,
  failure: Counterexample,
): Promise<Suspect | undefined> {
  const { program, limits } = probe.solver;
  const hasChecks = /^(c|cpp|rust)$/.test(program.language?.kind ?? '');
  if (!hasChecks && failure.verdict !== 'RE') return undefined;
  const checked = hasChecks
    ? await session
        .buildPart(problem, solver, { debug: true })
        .catch((error) => (error instanceof ReefError ? program : Promise.reject(error)))
    : program;
  const roomy = {
    ...limits,
    timeMs: failure.verdict === 'TLE' ? limits.timeMs : 3 * limits.timeMs,
    memoryMb: 4 * limits.memoryMb + 512,
  };
  const { run } =
    (await probe.runOnce({ program: checked, limits: roomy }, failure.input).catch(passOverBrokenParts)) ?? {};
  const place = run && placeOfCrash(checked, run);
  return (
    place && { path: place.path, line: place.line, finding: { kind: hasChecks ? 'check' : 'crash', what: place.what } }
  );
}

/** Whether each test of the input gets the right output by itself. The line is that of the loop over the tests. */
export async function lastingStateOf({ source, failure, screen, tracer }: Study): Promise<Suspect | undefined> {
  const samples = (await screen.examples()).slice(0, 10).map(({ input }) => String(input));
  const tests = testsOf(failure.input, samples);
  const loops = source.nodes().filter((node) => LOOP.test(node.name) && !around(node, LOOP));
  const [loop, otherLoop] = loops.filter((node) => READS.test(source.textOf(node)));
  if (tests.length < 2 || tests.length > MOST_TESTS || failure.expected === undefined) return undefined;
  if (loop === undefined || otherLoop !== undefined) return undefined;
  const outputs: string[] = [];
  for (const test of tests) outputs.push(await tracer.outputOf(Buffer.from(`1\n${test}`)));
  // A test's number, as in "Case #2:", is 1 when it is alone.
  const words = (text: string) =>
    text
      .replace(/^(Case )?#?\d+:|^#\d+/gim, '')
      .trim()
      .split(/\s+/)
      .join(' ');
  const [alone, expected, actual] = [outputs.join(''), failure.expected, failure.actual].map((text) =>
    words(String(text)),
  );
  if (alone !== expected || alone === actual) return undefined;
  return { line: source.lineOf(loop.from), finding: { kind: 'lasting-state', tests: tests.length } };
}

/** The tests of an input whose first line counts them. */
export function testsOf(input: string, samples: string[]): string[] {
  const lines = splitLines(input);
  const layout = findLayout([lines, ...samples.map(splitLines)]);
  const [head, block, ...rest] = 'parts' in layout ? layout.parts : [];
  if (
    rest.length > 0 ||
    head?.kind !== 'row' ||
    lines[0].length !== 1 ||
    block?.kind !== 'block' ||
    !isFormula(block.repeats)
  )
    return [];
  const cursor = { lines, at: 1, numbers: {} };
  const tests: string[] = [];
  while (cursor.at < lines.length) {
    const start = cursor.at;
    if (!block.body.every((part) => take(cursor, part))) return [];
    tests.push(
      lines
        .slice(start, cursor.at)
        .map((line) => `${line.join(' ')}\n`)
        .join(''),
    );
  }
  return tests;
}

export async function wrongPrintOf({ source, failure, screen, tracer }: Study): Promise<Suspect | undefined> {
  const wrong = isWrongOutput(failure.verdict) ? firstWrongToken(failure) : undefined;
  // Such a writer prints long after the line that gave it the text.
  if (wrong?.actual === undefined || /\b(BufferedWriter|PrintWriter)\b/.test(source.text)) return undefined;
  const line = (await tracer.trace(screen.counterexample.input))?.trace.lineThatPrinted(wrong.offset);
  if (line === undefined || !PRINTS.test(source.textOf(source.lineAt(line)))) return undefined;
  return { line, finding: { kind: 'wrong-print', actual: wrong.actual, expected: wrong.expected } };
}

/** The first line of each stretch that the failing input runs, and no passing one. */
export async function failingLinesOf({ screen, tracer }: Study, signal: AbortSignal): Promise<Suspect[]> {
  let lines = [...((await tracer.trace(screen.counterexample.input))?.trace.lines ?? [])].sort((a, b) => a - b);
  const all = lines;
  const failing: Trace[] = [];
  let passing = 0;
  const end = performance.now() + MOST_TRACES.ms;
  for (const example of (await screen.examples()).slice(0, MOST_TRACES.count)) {
    if (lines.length === 0 || signal.aborted || performance.now() > end) break;
    if (example.input.equals(screen.counterexample.input)) continue;
    const traced = await tracer.trace(example.input);
    if (traced === undefined) continue;
    const { trace, captured } = traced;
    // Only the traced run can show that it came to its end, and so lacks no line.
    if (await screen.isRight(example, captured)) {
      passing++;
      lines = lines.filter((line) => !trace.lines.has(line));
    } else failing.push(trace);
  }
  if (passing < LEAST_PASSING) return [];
  return lines
    .filter((line) => !lines.includes(all[all.indexOf(line) - 1]))
    .slice(0, MOST_LINES)
    .map((line) => {
      const others = failing.filter((trace) => trace.lines.has(line)).length;
      return { line, finding: { kind: 'failing-only', passing, failing: 1 + others } };
    });
}
