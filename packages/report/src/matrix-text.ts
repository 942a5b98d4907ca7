import { formatBytes, formatMs } from '@reef/core/units';
import { visible, visibleLine } from '@reef/core/visible';
import { type SolverResult, solverResultsOf } from '@reef/results/solver-results';
import type { Cell, Notice, TestDocument } from '@reef/results/test-document';
import { failureText } from './failure-text.ts';
import { type Paint, verdictStyle } from './paint.ts';
import { headline, noticeText, summarise } from './summary.ts';
import { indent, table } from './table.ts';

const FAILURES_SHOWN = 10;
const NAMES_SHOWN = 8;

/** Failures first, so that the table and the last line stay on screen. `showExpected` also explains wrong-* solvers. */
export function matrixText(document: TestDocument, paint: Paint, showExpected = false): string {
  const solverResults = solverResultsOf(document);
  const failures = solverResults.flatMap((solverResult) => {
    const cells =
      showExpected && solverResult.unexpected.length === 0
        ? solverResult.cells.filter(({ detail }) => detail)
        : solverResult.unexpected;
    return cells.length > 0 || solverResult.unmet ? [failureSection(solverResult, cells, paint)] : [];
  });
  const hidden = failures.length - FAILURES_SHOWN;
  const sections = [
    ...failures.slice(0, FAILURES_SHOWN),
    hidden > 0 ? `Failures of ${hidden} more solvers are not shown. Name one with --solver to see them.` : '',
    matrixTable(
      solverResults.filter(({ cells }) => cells.length > 0),
      paint,
    ),
    paint(document.ok ? 'green' : 'red', headline(document, solverResults)),
  ];
  return `${sections.filter(Boolean).join('\n\n')}\n`;
}

/** Every case with its time, its memory and what it wrote to standard error. */
export function casesText({ results }: TestDocument, paint: Paint): string {
  const rows = results.map((cell) => [
    visibleLine(`${cell.problem} ${cell.solver}`),
    visibleLine(cell.case),
    paint(verdictStyle(cell.verdict), cell.verdict),
    formatMs(cell.cpuMs ?? cell.wallMs),
    formatBytes(cell.peakRssBytes),
  ]);
  const lines = table(rows, 'lllrr').flatMap((line, at) => {
    const stderr = results[at].stderr ?? results[at].detail?.stderr;
    return stderr ? [line, indent(visible(stderr), '  | ')] : line;
  });
  return `${lines.join('\n')}\n\n`;
}

/** For standard error. */
export function noticesText({ warnings, errors }: { warnings: Notice[]; errors: Notice[] }, paint: Paint): string {
  return [
    ...warnings.map(({ message }) => `${paint('yellow', 'warning:')} ${visible(message)}\n`),
    ...errors.map((notice) => `${paint('red', 'error:')} ${visible(noticeText(notice))}\n`),
  ].join('');
}

function matrixTable(solverResults: SolverResult[], paint: Paint): string {
  if (solverResults.length === 0) return '';
  const onlyWall = solverResults.some(({ cells }) =>
    cells.some(({ cpuMs, wallMs }) => cpuMs === null && wallMs !== null),
  );
  const header = ['problem', 'solver', 'verdict', 'passed', onlyWall ? 'max wall' : 'max CPU', 'max memory'];
  const isScored = solverResults.some(({ score }) => score);
  if (isScored) header.push('score');
  const rows = solverResults.map((solverResult, at) => {
    const { row, ok } = solverResult;
    const { verdicts, passed, timeMs, peakRssBytes, score, note } = summarise(solverResult);
    return [
      solverResults[at - 1]?.row.problem === row.problem ? '' : paint('bold', visibleLine(row.problem)),
      visibleLine(row.solver),
      verdicts.map((verdict) => paint(ok && verdict !== 'AC' ? 'dim' : verdictStyle(verdict), verdict)).join(' '),
      passed,
      formatMs(timeMs),
      formatBytes(peakRssBytes),
      ...(isScored ? [visibleLine(score)] : []),
      note && paint(ok ? 'dim' : 'red', note),
    ];
  });
  return table([header.map((title) => paint('dim', title)), ...rows], 'lllrrrll').join('\n');
}

function failureSection({ row, unmet, missesScore }: SolverResult, [first, ...others]: Cell[], paint: Paint): string {
  const name = visibleLine(`${row.problem} ${row.solver}`);
  const heading = missesScore ? 'Wrong score:' : 'Not rejected:';
  if (unmet) return `${paint('red', heading)} ${paint('bold', name)}\n${indent(visibleLine(unmet))}`;
  const where = first.wallMs === null && others.length > 0 ? '' : `, case ${visibleLine(first.case)}`;
  const lines = [failureText(first.detail ?? { message: 'no details were recorded' }, paint)];
  const more = others.filter(({ wallMs, detail }) => wallMs !== null || detail?.message !== first.detail?.message);
  if (more.length > 0) {
    const names = more.slice(0, NAMES_SHOWN).map((cell) => `${visibleLine(cell.case)} (${cell.verdict})`);
    lines.push(
      `${paint('dim', 'also:')} ${names.join(', ')}${more.length > NAMES_SHOWN ? `, and ${more.length - NAMES_SHOWN} more` : ''}`,
    );
  }
  return `${paint(verdictStyle(first.verdict), first.verdict)} ${paint('bold', name)}${where}\n${indent(lines.join('\n'))}`;
}
