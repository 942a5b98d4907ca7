import { formatShortMs } from '@reef/core/units';
import { type Comparison, type Growth, type HistoryPoint, shortCommit } from '@reef/results/bench-document';
import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  type ChartConfiguration,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  PointElement,
  Tooltip,
} from 'chart.js';
import { h } from './dom.ts';

Chart.register(
  BarController,
  BarElement,
  CategoryScale,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  PointElement,
  Tooltip,
);
Object.assign(Chart.defaults, { animation: false, maintainAspectRatio: false });

const SERIES = ['#2f7fd0', '#d97a1a', '#2e9c6a', '#b964c4', '#8a8f98'];
const SHAPES = ['circle', 'rect', 'triangle', 'rectRot', 'star'] as const;
const LINE_PX = 17;

const token = (name: string) => getComputedStyle(document.documentElement).getPropertyValue(name);
const axisTitle = (text: string) => ({ display: true, text });
/** A long name would squeeze the bars out of a phone's screen, so it goes on several lines. */
const wrapped = (text: string) =>
  text.match(innerWidth < 720 ? /\S.{0,23}(?=\s|$)|\S{24}/g : /\S.{0,47}(?=\s|$)|\S{48}/g) ?? [];
const linesIn = (labels: string[][]) => Math.max(1, ...labels.map(({ length }) => length));

/** A canvas has no styles of its own, so the chart is drawn once it is on the page, and again when the theme changes. */
function figure(label: string, heightPx: number, configure: () => ChartConfiguration): HTMLElement {
  const canvas = h('canvas', { role: 'img', 'aria-label': label });
  const box = h('div', { class: 'chart' }, canvas);
  box.style.height = `${heightPx}px`;
  const draw = () => {
    if (!canvas.isConnected) return;
    Object.assign(Chart.defaults, { color: token('--text'), borderColor: token('--line') });
    Chart.getChart(canvas)?.destroy();
    new Chart(canvas, configure());
  };
  queueMicrotask(draw);
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', draw);
  return box;
}

export function shareChart(title: string, bars: { label: string; percent: number }[]): HTMLElement {
  return figure(
    `${title}: ${bars.map(({ label, percent }) => `${label} ${percent.toFixed(0)}%`).join(', ')}`,
    70 + bars.length * (7 + LINE_PX * linesIn(bars.map(({ label }) => wrapped(label)))),
    () => ({
      type: 'bar',
      data: {
        labels: bars.map(({ label }) => wrapped(label)),
        datasets: [
          {
            data: bars.map(({ percent }) => percent),
            minBarLength: 2,
            backgroundColor: bars.map(({ percent }) => (percent > 100 ? token('--bad') : SERIES[0])),
          },
        ],
      },
      options: {
        indexAxis: 'y',
        plugins: { legend: { display: false } },
        scales: {
          x: {
            suggestedMax: 100,
            title: axisTitle(title),
            ticks: { callback: (value) => `${value}%` },
            grid: markedGrid(100),
          },
          y: { grid: { display: false }, ticks: { autoSkip: false } },
        },
      },
    }),
  );
}

/** Each bar is an interval, and the dot on it the ratio. */
export function ratioChart(comparisons: Comparison[]): HTMLElement {
  const reach = comparisons.flatMap(({ ratioLow, ratioHigh }) => [Math.max(ratioLow, 1e-6), ratioHigh]);
  const [min, max] = [Math.min(0.9, ...reach) / 1.1, Math.max(1.1, ...reach) * 1.1];
  const labels = comparisons.map(({ problem, solver, workload }) => [
    ...wrapped(`${problem} ${solver}`),
    ...wrapped(workload),
  ]);
  const colorOf = ({ change }: Comparison) => token({ faster: '--good', slower: '--bad', same: '--muted' }[change]);
  return figure(
    'Time ratios with their 95% intervals. The table has the figures.',
    70 + comparisons.length * LINE_PX * linesIn(labels),
    () => ({
      type: 'bar',
      data: {
        labels,
        datasets: [
          {
            type: 'line',
            indexAxis: 'y',
            showLine: false,
            pointRadius: 3,
            data: comparisons.map(({ ratio }) => ratio),
            backgroundColor: token('--text'),
          },
          {
            data: comparisons.map(({ ratioLow, ratioHigh }) => [ratioLow, ratioHigh]),
            barThickness: 12,
            backgroundColor: comparisons.map(colorOf),
          },
        ],
      },
      options: {
        indexAxis: 'y',
        plugins: { legend: { display: false } },
        scales: {
          x: {
            ...logAxis(min, max, String),
            title: axisTitle('time over the baseline (left is faster)'),
            grid: markedGrid(1),
          },
          y: { grid: { display: false }, ticks: { autoSkip: false } },
        },
      },
    }),
  );
}

export function growthChart(curves: Growth[]): HTMLElement {
  const points = curves.flatMap((curve) => curve.points);
  const axis = (values: number[], format: (value: number) => string) =>
    logAxis(Math.min(...values) / 1.2, Math.max(...values) * 1.2, format);
  return figure('Time against size. The table below has the figures.', 300, () => ({
    type: 'line',
    data: {
      datasets: curves.map(({ solver, points: own }, at) => ({
        label: solver,
        data: own.map(({ size, ms }) => ({ x: size, y: ms })),
        borderColor: SERIES[at % SERIES.length],
        backgroundColor: SERIES[at % SERIES.length],
        borderDash: [[], [6, 4], [2, 3]][at % 3],
        pointStyle: SHAPES[at % SHAPES.length],
        pointRadius: 5,
      })),
    },
    options: {
      plugins: { legend: { labels: { usePointStyle: true } } },
      scales: {
        x: {
          ...axis(
            points.map(({ size }) => size),
            String,
          ),
          title: axisTitle('size'),
        },
        y: axis(
          points.map(({ ms }) => ms),
          formatShortMs,
        ),
      },
    },
  }));
}

/** The line is the ratio, and each bar its interval. */
export function historyChart(points: HistoryPoint[]): HTMLElement {
  const reach = points.flatMap(({ ratioLow, ratioHigh }) => [Math.max(ratioLow, 1e-6), ratioHigh]);
  return figure('Time against the first commit, with 95% intervals. The table below has the figures.', 260, () => ({
    type: 'bar',
    data: {
      labels: points.map(({ commit }) => shortCommit(commit)),
      datasets: [
        { type: 'line', data: points.map(({ ratio }) => ratio), borderColor: SERIES[0], backgroundColor: SERIES[0] },
        {
          data: points.map(({ ratioLow, ratioHigh }) => [ratioLow, ratioHigh]),
          barThickness: 8,
          backgroundColor: token('--muted'),
        },
      ],
    },
    options: {
      plugins: { legend: { display: false } },
      scales: {
        x: { grid: { display: false } },
        y: {
          ...logAxis(Math.min(0.9, ...reach) / 1.1, Math.max(1.1, ...reach) * 1.1, String),
          title: axisTitle("time, divided by the first commit's"),
          grid: markedGrid(1),
        },
      },
    },
  }));
}

/** Ticks at round numbers, fewer to a decade as the range grows. */
function logAxis(min: number, max: number, format: (value: number) => string) {
  const steps = max / min > 1000 ? [1] : max / min > 4 ? [1, 2, 5] : [1, 1.1, 1.25, 1.5, 2, 3, 5, 8, 9];
  const values = Array.from({ length: 20 }, (_, decade) => steps.map((step) => Number(`${step}e${decade - 9}`))).flat();
  return {
    type: 'logarithmic' as const,
    min,
    max,
    afterBuildTicks(scale: { ticks: { value: number }[] }) {
      scale.ticks = values.filter((value) => value >= min && value <= max).map((value) => ({ value }));
    },
    ticks: { callback: (value: string | number) => format(Number(value)) },
  };
}

function markedGrid(mark: number) {
  return { color: ({ tick }: { tick?: { value: number } }) => token(tick?.value === mark ? '--text' : '--line') };
}
