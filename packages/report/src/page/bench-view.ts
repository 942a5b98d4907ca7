import { groupBy } from '@reef/core/memo';
import { formatBytes, formatInterval, formatRatio, formatShortMs } from '@reef/core/units';
import type { BenchDocument, Comparison, Growth, Measurement } from '@reef/results/bench-document';
import {
  benchFootnotes,
  changeInWords,
  exponentInWords,
  marginInWords,
  timeSplitInWords,
  winnerInWords,
  workloadTitle,
} from '@reef/results/bench-document';
import { growthChart, ratioChart } from './charts.ts';
import { dataTable, h } from './dom.ts';
import type { PageFilter } from './filter.ts';

/** A chart with more bars than this is too tall to read. */
const RATIOS_DRAWN = 40;

export function benchView(benches: BenchDocument[], filter: PageFilter): HTMLElement | false {
  const isKept = ({ problem, solver, workload }: Measurement | Comparison, change?: string) =>
    filter.keeps(problem, solver, workload, change ?? '');
  const comparisons = benches.flatMap((bench) => bench.comparisons).filter((one) => isKept(one, one.change));
  const hasProcesses = benches.some(({ measurements }) => measurements.some(({ kind }) => kind === 'process'));
  const rows = benches.flatMap((bench) => {
    const keyOf = ({ problem, workload, solver }: Measurement | Comparison) =>
      JSON.stringify([problem, workload, solver]);
    const compared = new Map(bench.comparisons.map((comparison) => [keyOf(comparison), comparison]));
    const measured = new Map(bench.measurements.map((measurement) => [keyOf(measurement), measurement]));
    return [...new Set([...measured.keys(), ...compared.keys()])].flatMap((key) => {
      const [measurement, comparison] = [measured.get(key), compared.get(key)];
      const entry = measurement ?? (comparison as Comparison);
      const isUnchecked = measurement?.kind === 'loop' && !measurement.checked;
      const time = measurement ? [formatShortMs(measurement.medianMs), marginInWords(measurement)].join(', ') : '';
      const versus = comparison
        ? [
            changeInWords(comparison),
            comparison.baseline,
            `${formatRatio(comparison.ratio)} (${formatInterval(comparison)})`,
          ]
        : ['', '', ''];
      return isKept(entry, comparison?.change)
        ? [
            [
              entry.problem,
              `${entry.workload}${isUnchecked ? ' (unchecked)' : ''}`,
              entry.solver,
              time,
              ...versus,
              ...(hasProcesses ? processCells(measurement) : []),
            ],
          ]
        : [];
    });
  });
  const winners = benches.flatMap((bench) =>
    [
      ...groupBy(
        bench.measurements.filter(({ byCase }) => byCase),
        workloadTitle,
      ).values(),
    ]
      .filter((own) => own.some((one) => isKept(one)))
      .map((own) => [own[0].problem, own[0].cases[0], winnerInWords(own, bench.comparisons) ?? 'none']),
  );
  const drawn = comparisons
    .toSorted((a, b) => Number(b.change === 'slower') - Number(a.change === 'slower'))
    .slice(0, RATIOS_DRAWN);
  return (
    rows.length > 0 &&
    h(
      'section',
      {},
      h('h2', {}, 'Benchmarks'),
      dataTable(
        'Benchmark ratios',
        [
          'Problem',
          'Workload',
          'Solver',
          'Median time',
          'Change',
          'Baseline',
          'Time ratio (95% interval)',
          ...(hasProcesses ? ['Start-up', 'Own work', 'Memory'] : []),
        ],
        rows,
      ),
      winners.length > 0 && dataTable('Winners', ['Problem', 'Case', 'Winner'], winners),
      ...[...new Set(benches.flatMap(benchFootnotes))].map((note) => h('p', { class: 'muted' }, note)),
      drawn.length < comparisons.length &&
        h(
          'p',
          { class: 'muted' },
          `The chart shows ${drawn.length} of ${comparisons.length} ratios, the slower ones first. Filter to see others.`,
        ),
      drawn.length > 0 && ratioChart(drawn),
    )
  );
}

function processCells(measurement: Measurement | undefined): string[] {
  if (measurement?.kind !== 'process') return ['', '', ''];
  return [...timeSplitInWords(measurement), formatBytes(measurement.peakRssBytes ?? null)];
}

export function growthView(curves: Growth[]): HTMLElement {
  const rows = curves.map((curve) => [
    `${curve.solver} (${curve.kind})`,
    exponentInWords(curve),
    curve.stopped ?? (curve.limitShare === null ? 'n/a' : `${(100 * curve.limitShare).toFixed(1)}%`),
    curve.points.map(({ size, ms }) => `${size}: ${formatShortMs(ms)}`).join(', '),
  ]);
  const chart = curves.some(({ points }) => points.length > 0) && growthChart(curves);
  return h(
    'section',
    {},
    h('h2', {}, `Growth of ${curves[0].problem}, on inputs from "${curves[0].generator}"`),
    chart,
    dataTable('Growth', ['Solver', 'Exponent', 'Share of time limit', 'Time by size'], rows),
  );
}
