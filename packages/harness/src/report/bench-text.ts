import { groupBy } from '../core/memo.ts';
import { counted, formatBytes, formatInterval, formatRatio, formatShortMs } from '../core/units.ts';
import { visible, visibleLine } from '../core/visible.ts';
import type { BenchDocument, Comparison, Growth, Measurement } from '../results/bench-document.ts';
import type { Paint } from './paint.ts';
import { indent, table } from './table.ts';

const BAR_WIDTH = 14;

export function benchText(document: BenchDocument, paint: Paint): string {
  const workloads = groupBy(
    document.measurements,
    ({ problem, workload, cases }) => `${problem}: ${workload} (${counted(cases.length, 'case')})`,
  );
  const sections = [
    ...[...workloads].map(
      ([title, measurements]) =>
        `${paint('bold', visibleLine(title))}\n${indent(workloadTable(measurements, document, paint))}`,
    ),
    ...[...groupBy(document.growth, ({ problem }) => problem).values()].map((curves) => growthSection(curves, paint)),
    ...document.rejected.map(
      ({ problem, solver, message }) =>
        `${paint('red', 'Not ranked:')} ${visibleLine(`${problem} ${solver}`)}\n${indent(visible(message))}`,
    ),
  ];
  if (document.comparisons.length > 0) {
    const threshold = `${((document.threshold ?? 0) * 100).toFixed(0)}%`;
    sections.push(
      paint(
        'dim',
        `A ratio is time over the baseline's time. It is "same" unless its 95% interval clears 1 by ${threshold}.`,
      ),
    );
  }
  const slower = document.comparisons.filter(({ change }) => change === 'slower');
  if (document.against !== undefined && (document.comparisons.length > 0 || document.ok)) {
    const names = slower.map(({ problem, solver, workload }) => `${problem} ${solver} (${workload})`).join(', ');
    const outcome =
      document.comparisons.length > 0
        ? `Nothing is slower than at ${document.against}.`
        : `Nothing could be compared with ${document.against}.`;
    sections.push(
      slower.length > 0
        ? paint('red', visibleLine(`Slower than at ${document.against}: ${names}.`))
        : visibleLine(outcome),
    );
  }
  return sections.length > 0 ? `${sections.join('\n\n')}\n` : '';
}

function workloadTable(measurements: Measurement[], { comparisons }: BenchDocument, paint: Paint): string {
  const whole = measurements[0].kind === 'process';
  const slowestMs = Math.max(...measurements.map(({ medianMs }) => medianMs));
  const header = [
    'solver',
    'median',
    'margin',
    ...(whole ? ['start-up', 'own work', 'memory'] : ['rate']),
    '',
    'ratio',
    '95% interval',
    '',
  ];
  const rows = measurements.map(({ problem, workload, solver, medianMs, margin, startupMs, peakRssBytes }) => {
    const here = comparisons.filter((comparison) => comparison.problem === problem && comparison.workload === workload);
    const comparison = here.find((candidate) => candidate.solver === solver);
    const startup =
      typeof startupMs === 'number' ? [formatShortMs(startupMs), ownWork(medianMs, startupMs)] : ['n/a', 'n/a'];
    return [
      visibleLine(solver),
      formatShortMs(medianMs),
      `±${(margin * 100).toFixed(1)}%`,
      ...(whole
        ? [...startup, formatBytes(peakRssBytes ?? null)]
        : [`${Number((1000 / medianMs).toPrecision(3)).toLocaleString('en')}/s`]),
      paint('cyan', bar(medianMs / slowestMs)),
      ...(comparison ? [formatRatio(comparison.ratio), formatInterval(comparison), changeText(comparison, paint)] : []),
      ...(!comparison && here.some(({ baseline }) => baseline === solver) ? ['', '', paint('dim', 'baseline')] : []),
    ];
  });
  return table([header.map((title) => title && paint('dim', title)), ...rows], whole ? 'lrrrrrlrrl' : 'lrrrlrrl').join(
    '\n',
  );
}

/** A difference within 3% of the start-up is below what two medians can resolve. */
function ownWork(totalMs: number, startupMs: number): string {
  return totalMs - startupMs > 0.03 * startupMs ? formatShortMs(totalMs - startupMs) : 'near 0';
}

function changeText({ change, ratio, noisy }: Comparison, paint: Paint): string {
  if (change === 'same') return noisy ? paint('yellow', 'same (noisy)') : 'same';
  return change === 'faster'
    ? paint('green', `${formatRatio(1 / ratio)}x faster`)
    : paint('red', `${formatRatio(ratio)}x slower`);
}

function bar(share: number): string {
  const eighths = Math.max(1, Math.round(share * BAR_WIDTH * 8));
  return '█'.repeat(eighths >> 3) + ['', ...'▏▎▍▌▋▊▉'][eighths & 7];
}

function growthSection(curves: Growth[], paint: Paint): string {
  const sizes = [...new Set(curves.flatMap(({ points }) => points.map(({ size }) => size)))].sort((a, b) => a - b);
  const line = (title: string, valueFor: (curve: Growth) => string | false | undefined) => [
    title,
    ...curves.map((curve) => valueFor(curve) || '-'),
  ];
  const rows = [
    line('size', ({ solver, kind }) => `${visibleLine(solver)} (${kind})`).map((title) => paint('dim', title)),
    ...sizes.map((size) =>
      line(
        String(size),
        ({ points }) => points.filter((point) => point.size === size).map(({ ms }) => formatShortMs(ms))[0],
      ),
    ),
    line('exponent', ({ exponent }) => exponent?.toFixed(2)),
    line('share of time limit', ({ limitShare }) => limitShare !== null && `${(limitShare * 100).toFixed(1)}%`),
  ];
  const notes = curves.flatMap(({ solver, stopped }) => (stopped ? visibleLine(`${solver}: ${stopped}`) : []));
  const title = visibleLine(`${curves[0].problem}: growth, on inputs from "${curves[0].generator}"`);
  return `${paint('bold', title)}\n${indent([...table(rows, 'r'.repeat(curves.length + 1)), ...notes].join('\n'))}`;
}
