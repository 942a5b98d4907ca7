import { groupBy } from '@reef/core/memo';
import { formatInterval, formatRatio } from '@reef/core/units';
import { type BenchDocument, changeText, shortCommit, skippedText } from '@reef/results/bench-document';
import { historyChart } from './charts.ts';
import { dataTable, h } from './dom.ts';
import type { PageFilter } from './filter.ts';

/** A section for each solver: where its speed changed, and a curve for each workload. */
export function historyViews(document: BenchDocument, filter: PageFilter): HTMLElement[] {
  const { history = [], changes = [], skippedCommits = [] } = document;
  const nameOf = ({ problem, solver }: { problem: string; solver: string }) => `${problem} ${solver}`;
  const kept = [...history, ...skippedCommits].filter(({ problem, solver }) => filter.keeps(problem, solver));
  return [...new Set(kept.map(nameOf))].map((name) => {
    const isOwn = (one: { problem: string; solver: string }) => nameOf(one) === name;
    const curves = [...groupBy(history.filter(isOwn), ({ workload }) => workload)].flatMap(([workload, points]) => [
      h('h3', {}, workload),
      historyChart(points),
      dataTable(
        `History of ${workload}`,
        ['Commit', 'Subject', 'Time ratio', '95% interval'],
        points.map((point, at) => [
          shortCommit(point.commit),
          point.subject,
          formatRatio(point.ratio),
          at === 0 ? 'baseline' : formatInterval(point),
        ]),
      ),
    ]);
    return h(
      'section',
      {},
      h('h2', {}, `History of ${name}`),
      ...changes
        .filter(isOwn)
        .map((one) => h('p', { class: one.change === 'slower' ? 'bad' : 'good' }, changeText(one))),
      ...skippedCommits.filter(isOwn).map((one) => h('p', { class: 'muted' }, skippedText(one))),
      ...curves,
    );
  });
}
