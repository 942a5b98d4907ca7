import { groupBy } from '@reef/core/memo';
import { overallExitCode } from '@reef/results/exit-codes';
import { conclusionsOf } from '@reef/results/overall';
import type { Results } from '@reef/results/read-results';
import { type SolverResult, solverResultsOf } from '@reef/results/solver-results';
import type { Notice } from '@reef/results/test-document';
import { headline, noticeText, type RowSummary, rejectedNotices, summarise } from '../summary.ts';
import { benchView, growthView } from './bench-view.ts';
import { shareChart } from './charts.ts';
import { h, pageData, show } from './dom.ts';
import { PageFilter } from './filter.ts';
import { historyViews } from './history-view.ts';
import { matrixView } from './matrix-view.ts';
import { profileView } from './profile-view.ts';
import { scoreViews } from './scores-view.ts';
import { explainView, isSearchKept, solutionsView, stressView } from './search-views.ts';
import { strengthView } from './strength-view.ts';

const NEAREST_TO_LIMIT = 10;

function noticeList(kind: string, notices: Notice[]): HTMLElement | false {
  const items = notices.map((notice) => h('li', {}, h('strong', {}, `${kind}: `), noticeText(notice)));
  return items.length > 0 && h('ul', { class: 'notices' }, ...items);
}

function limitsSection(solverResults: SolverResult[]): HTMLElement | false {
  const chart = (title: string, shareOf: (summary: RowSummary, solverResult: SolverResult) => number) => {
    const bars = solverResults
      .map((solverResult) => ({
        label: `${solverResult.row.problem} ${solverResult.row.solver}`,
        percent: 100 * shareOf(summarise(solverResult), solverResult),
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
  const caption = `Each bar is a solver's worst case. A chart shows the ${NEAREST_TO_LIMIT} solvers that come nearest to the limit.`;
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

const results = pageData<Results>();
const { test, benches, checks, stresses, explains, strengths, profiles } = results;
const solverResults = test ? solverResultsOf(test) : [];
const documents = [...(test ? [test] : []), ...benches];
const solutions = checks.flatMap((check) => check.solutions);
const growth = benches.flatMap((bench) => bench.growth);
const named = [
  ...solverResults.map(({ row }) => row),
  ...benches.flatMap((bench) => [...bench.measurements, ...bench.comparisons]),
  ...growth,
  ...solutions,
  ...stresses,
  ...explains,
  ...strengths,
  ...profiles,
  ...benches.flatMap((bench) => bench.history ?? []),
];
const filter = new PageFilter(named.map(({ problem }) => problem ?? ''));

const conclusions = conclusionsOf(results, (document) => headline(document, solverResults));
const code = overallExitCode(conclusions.map(({ code }) => code));
const [leading, others] = [true, false].map((leads) => conclusions.filter((one) => (one.code === code) === leads));
const passStyle = leading.some(({ isNeutral }) => isNeutral) ? 'neutral' : 'good';
show(
  h('h1', {}, 'Reef report'),
  h('p', { class: `headline ${code === 0 ? passStyle : 'bad'}` }, leading.map(({ text }) => text).join(' ')),
  ...others.map(({ text }) => h('p', { class: 'muted' }, text)),
  noticeList(
    'Error',
    documents.flatMap(({ errors }) => errors),
  ),
  noticeList('Error', benches.flatMap(rejectedNotices)),
  noticeList(
    'Warning',
    documents.flatMap(({ warnings }) => warnings),
  ),
  h('div', { class: 'controls' }, h('label', {}, 'Filter ', filter.element)),
  test && matrixView(test, solverResults, filter),
  filter.follow(
    () => [
      ...scoreViews(solverResults.filter(({ row }) => filter.keeps(row.problem, row.solver))),
      limitsSection(solverResults.filter(({ row }) => filter.keeps(row.problem, row.solver))),
      benchView(benches, filter),
      ...benches.flatMap((bench) => historyViews(bench, filter)),
      ...profiles.filter(({ problem, solver }) => filter.keeps(problem, solver)).map(profileView),
      ...[
        ...groupBy(
          growth.filter(({ problem, solver }) => filter.keeps(problem, solver)),
          ({ problem }) => problem,
        ).values(),
      ].map(growthView),
      solutionsView(solutions, filter),
      ...stresses.filter((one) => isSearchKept(one, filter)).map(stressView),
      ...explains.filter((one) => isSearchKept(one, filter)).map(explainView),
      ...strengths.filter(({ problem, solver }) => filter.keeps(problem, solver)).map(strengthView),
    ],
    // The matrix says so itself.
    test ? undefined : h('p', { role: 'status' }, 'No result fits the filter.'),
  ),
);
