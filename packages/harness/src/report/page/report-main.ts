import { groupBy } from '../../core/memo.ts';
import { formatInterval, formatRatio, formatShortMs } from '../../core/units.ts';
import { type Standing, standingsOf } from '../../results/assess.ts';
import type { Comparison, Growth } from '../../results/bench-document.ts';
import type { Results } from '../../results/merge.ts';
import type { Notice } from '../../results/test-document.ts';
import { headline, noticeText, type RowSummary, rejectedNotices, summarise } from '../summary.ts';
import { growthChart, ratioChart, shareChart } from './charts.ts';
import { dataTable, h, pageData, show } from './dom.ts';
import { matrixView } from './matrix-view.ts';

const NEAREST_TO_LIMIT = 10;
const RATIOS_DRAWN = 40;

function noticeList(kind: string, notices: Notice[]): HTMLElement | false {
  const items = notices.map((notice) => h('li', {}, h('strong', {}, `${kind}: `), noticeText(notice)));
  return items.length > 0 && h('ul', { class: 'notices' }, ...items);
}

function limitsSection(standings: Standing[]): HTMLElement | false {
  const chart = (title: string, shareOf: (summary: RowSummary, standing: Standing) => number) => {
    const bars = standings
      .map((standing) => ({
        label: `${standing.row.problem} ${standing.row.solver}`,
        percent: 100 * shareOf(summarise(standing), standing),
      }))
      .filter(({ percent }) => percent > 0 && Number.isFinite(percent))
      .sort((a, b) => b.percent - a.percent);
    return bars.length > 0 && shareChart(title, bars.slice(0, NEAREST_TO_LIMIT));
  };
  const charts = [
    chart('share of the time limit', ({ timeMs }, { row }) => (timeMs ?? 0) / row.timeLimitMs),
    chart(
      'share of the memory limit',
      ({ peakRssBytes }, { row }) => (peakRssBytes ?? 0) / 2 ** 20 / row.memoryLimitMb,
    ),
  ];
  const caption = `The worst case of each solver, for up to ${NEAREST_TO_LIMIT} that come nearest to a limit.`;
  return (
    charts.some(Boolean) &&
    h(
      'section',
      {},
      h('h2', {}, 'Time and memory'),
      h('p', { class: 'muted' }, caption),
      h('div', { class: 'sides' }, ...charts),
    )
  );
}

function ratiosSection(comparisons: Comparison[]): HTMLElement | false {
  const ordered = comparisons.toSorted((a, b) => Number(b.change === 'slower') - Number(a.change === 'slower'));
  const rows = ordered.map((entry) => [
    entry.problem,
    entry.workload,
    entry.solver,
    entry.baseline,
    formatRatio(entry.ratio),
    formatInterval(entry),
    entry.noisy ? 'same (noisy)' : entry.change,
  ]);
  const header = ['Problem', 'Workload', 'Solver', 'Baseline', 'Ratio', '95% interval', 'Change'];
  return (
    rows.length > 0 &&
    h(
      'section',
      {},
      h('h2', {}, 'Benchmarks'),
      ratioChart(ordered.slice(0, RATIOS_DRAWN)),
      dataTable('Benchmark ratios', header, rows),
    )
  );
}

function growthSection(curves: Growth[]): HTMLElement {
  const rows = curves.map(({ solver, kind, exponent, limitShare, points, stopped }) => [
    `${solver} (${kind})`,
    exponent?.toFixed(2) ?? 'n/a',
    stopped ?? (limitShare === null ? 'n/a' : `${(100 * limitShare).toFixed(1)}%`),
    points.map(({ size, ms }) => `${size}: ${formatShortMs(ms)}`).join(', '),
  ]);
  const chart = curves.some(({ points }) => points.length > 0) && growthChart(curves);
  return h(
    'section',
    {},
    h('h2', {}, `Growth of ${curves[0].problem}`),
    chart,
    dataTable('Growth', ['Solver', 'Exponent', 'Share of time limit', 'Time by size'], rows),
  );
}

const { test, benches } = pageData<Results>();
const standings = test ? standingsOf(test) : [];
const documents = [...(test ? [test] : []), ...benches];
show(
  h('h1', {}, 'Reef report'),
  test && h('p', { class: `headline ${test.ok ? 'good' : 'bad'}` }, headline(test, standings)),
  noticeList(
    'Error',
    documents.flatMap(({ errors }) => errors),
  ),
  noticeList('Error', benches.flatMap(rejectedNotices)),
  noticeList(
    'Warning',
    documents.flatMap(({ warnings }) => warnings),
  ),
  test && matrixView(test, standings),
  limitsSection(standings),
  ratiosSection(benches.flatMap(({ comparisons }) => comparisons)),
  ...[
    ...groupBy(
      benches.flatMap(({ growth }) => growth),
      ({ problem }) => problem,
    ).values(),
  ].map(growthSection),
);
