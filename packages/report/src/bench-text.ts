import { groupBy } from '@reef/core/memo';
import { formatBytes, formatInterval, formatRatio, formatShortMs } from '@reef/core/units';
import { visible, visibleLine } from '@reef/core/visible';
import type { BenchDocument, Comparison, Growth, Measurement } from '@reef/results/bench-document';
import {
  benchFootnotes,
  changeInWords,
  exponentInWords,
  marginInWords,
  nothingComparedText,
  timeSplitInWords,
  winnerInWords,
  workloadTitle,
} from '@reef/results/bench-document';
import { historyText } from './history-text.ts';
import type { Paint } from './paint.ts';
import { indent, table } from './table.ts';

const BAR_WIDTH = 14;

export function benchText(document: BenchDocument, paint: Paint): string {
  if (document.history) return `${historyText(document, paint)}\n`;
  const workloads = groupBy(
    document.measurements.filter(({ byCase }) => !byCase),
    workloadTitle,
  );
  const byCase = groupBy(
    document.measurements.filter((one) => one.byCase),
    ({ problem }) => problem,
  );
  const sections = [
    ...[...byCase].map(
      ([problem, own]) =>
        `${paint('bold', visibleLine(`${problem}: case by case`))}\n${indent(winnersTable(own, document, paint))}`,
    ),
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
  sections.push(...benchFootnotes(document).map((note) => paint('dim', note)));
  const slower = document.comparisons.filter(({ change }) => change === 'slower');
  if (document.against !== undefined && (document.comparisons.length > 0 || document.ok)) {
    const names = slower.map(({ problem, solver, workload }) => `${problem} ${solver} (${workload})`).join(', ');
    const outcome =
      document.comparisons.length > 0
        ? `Nothing is slower than at ${document.against}.`
        : nothingComparedText(document.against);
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
  const rows = measurements.map(({ problem, workload, solver, medianMs, peakRssBytes }, at) => {
    const here = comparisons.filter((comparison) => comparison.problem === problem && comparison.workload === workload);
    const comparison = here.find((candidate) => candidate.solver === solver);
    const startup = timeSplitInWords(measurements[at]);
    return [
      visibleLine(solver),
      formatShortMs(medianMs),
      marginInWords(measurements[at]),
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

function changeText(comparison: Comparison, paint: Paint): string {
  const style = ({ faster: 'green', slower: 'red', same: comparison.noisy && 'yellow' } as const)[comparison.change];
  return style ? paint(style, changeInWords(comparison)) : changeInWords(comparison);
}

function winnersTable(measurements: Measurement[], { comparisons }: BenchDocument, paint: Paint): string {
  const solvers = [...new Set(measurements.map(({ solver }) => solver))];
  const rows = [...groupBy(measurements, ({ workload }) => workload)].map(([, own]) => {
    const winner = winnerInWords(own, comparisons);
    const times = solvers.map(
      (solver) => own.filter((one) => one.solver === solver).map(({ medianMs }) => formatShortMs(medianMs))[0] ?? '-',
    );
    return [visibleLine(own[0].cases[0]), ...times, winner ? paint('green', visibleLine(winner)) : 'none'];
  });
  const header = ['case', ...solvers.map(visibleLine), 'winner'].map((title) => paint('dim', title));
  return table([header, ...rows], `l${'r'.repeat(solvers.length)}l`).join('\n');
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
    line('exponent', exponentInWords),
    line('share of time limit', ({ limitShare }) => limitShare !== null && `${(limitShare * 100).toFixed(1)}%`),
  ];
  const notes = curves.flatMap(({ solver, stopped }) => (stopped ? visibleLine(`${solver}: ${stopped}`) : []));
  const title = visibleLine(`${curves[0].problem}: growth, on inputs from "${curves[0].generator}"`);
  return `${paint('bold', title)}\n${indent([...table(rows, 'r'.repeat(curves.length + 1)), ...notes].join('\n'))}`;
}
