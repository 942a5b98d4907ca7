import { formatBytes, formatInterval, formatMs, formatRatio } from '@reef/core/units';
import { visible, visibleLine } from '@reef/core/visible';
import { type BenchDocument, changeInWords } from '@reef/results/bench-document';
import type { CheckDocument, CheckedSolution } from '@reef/results/check-document';
import {
  byUrgency,
  checkHeadline,
  problemLabel,
  SOLE_REFERENCE_HEADING,
  solutionFacts,
  splitBySoleReference,
} from '@reef/results/check-document';
import type { Results } from '@reef/results/read-results';
import { type SolverResult, solverResultsOf } from '@reef/results/solver-results';
import type { Notice, TestDocument } from '@reef/results/test-document';
import { solutionText } from './check-text.ts';
import { explainText } from './explain-text.ts';
import { plainFailureText } from './failure-text.ts';
import { historyText } from './history-text.ts';
import { plain } from './paint.ts';
import { profileText } from './profile-text.ts';
import { strengthText } from './strength-text.ts';
import { searchNotesText, stressText } from './stress-text.ts';
import { headline, noticeText, rejectedNotices, summarise } from './summary.ts';

// GitHub refuses a job summary over 1 MiB.
const ROWS_SHOWN = 1000;
const FAILURES_SHOWN = 20;

export function markdown({ test, benches, checks, stresses, explains, strengths, profiles }: Results): string {
  const blocks = [
    ...(test ? matrixBlocks(test) : []),
    ...benches.flatMap(benchBlocks),
    ...checks.flatMap(checkBlocks),
    ...stresses.flatMap((stress) => [
      '## Stress',
      fenced((stressText(stress, plain) + searchNotesText(stress)).trimEnd()),
    ]),
    ...explains.flatMap((explain) => [
      '## The wrong line',
      fenced((explainText(explain, plain) + searchNotesText(explain)).trimEnd()),
    ]),
    ...strengths.flatMap((strength) => ['## Strength of the cases', fenced(strengthText(strength, plain).trimEnd())]),
    ...profiles.flatMap((profile) => ['## Profile', fenced(profileText(profile, plain).trimEnd())]),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function checkBlocks(document: CheckDocument): string[] {
  const ordered = byUrgency(document.solutions);
  const [others, sole] = splitBySoleReference(ordered.slice(0, ROWS_SHOWN));
  const rowOf = (solution: CheckedSolution) =>
    [problemLabel(solution), solution.file, ...solutionFacts(solution)].map((text) => inline(text.slice(0, 200)));
  const tableOf = (solutions: CheckedSolution[]) =>
    pipeTable(['Problem', 'File', 'Outcome', 'Why'], 'llll', solutions.map(rowOf));
  return [
    '## Solutions',
    checkHeadline(document),
    tableOf(others),
    sole.length > 0 ? `### ${SOLE_REFERENCE_HEADING}` : '',
    tableOf(sole),
    ordered.length > ROWS_SHOWN ? `${ordered.length - ROWS_SHOWN} more solutions are not shown.` : '',
    ...ordered
      .filter(({ counterexample }) => counterexample)
      .slice(0, FAILURES_SHOWN)
      .flatMap((solution) => [`### ${inline(solution.file)}`, fenced(solutionText(solution, plain))]),
  ];
}

function matrixBlocks(document: TestDocument): string[] {
  const solverResults = solverResultsOf(document);
  const failing = solverResults.filter(({ ok }) => !ok);
  const scoreColumn = (text: string) => (document.scores ? [text] : []);
  const rows = [...failing, ...solverResults.filter(({ ok }) => ok)].slice(0, ROWS_SHOWN).map((solverResult) => {
    const { verdicts, passed, timeMs, peakRssBytes, score, note } = summarise(solverResult);
    const verdict = `${solverResult.ok ? '✅' : '❌'} ${verdicts.join(' ')}${note && ` (${note})`}`;
    return [
      inline(solverResult.row.problem),
      inline(solverResult.row.solver),
      verdict,
      passed,
      formatMs(timeMs),
      formatBytes(peakRssBytes),
      ...scoreColumn(inline(score)),
    ];
  });
  return [
    '## Matrix',
    headline(document, solverResults),
    notices(document),
    pipeTable(
      ['Problem', 'Solver', 'Verdict', 'Passed', 'Max time', 'Max memory', ...scoreColumn('Score')],
      `lllrrr${scoreColumn('l')}`,
      rows,
    ),
    solverResults.length > ROWS_SHOWN ? `${solverResults.length - ROWS_SHOWN} more solvers are not shown.` : '',
    ...failing.slice(0, FAILURES_SHOWN).flatMap(failureBlocks),
  ];
}

function failureBlocks({ row, unexpected: [first], unmet }: SolverResult): string[] {
  const title = `### ${inline(`${row.problem} ${row.solver}`)}`;
  if (unmet) return [title, inline(unmet)];
  return [`${title}: ${first.verdict} on ${inline(first.case)}`, fenced(plainFailureText(first))];
}

function benchBlocks(document: BenchDocument): string[] {
  const rows = document.comparisons.map((comparison) => [
    ...[comparison.problem, comparison.workload, comparison.solver, comparison.baseline].map(inline),
    formatRatio(comparison.ratio),
    formatInterval(comparison),
    comparison.change === 'same'
      ? changeInWords(comparison)
      : `**${comparison.change}**${comparison.noisy ? ' (noisy)' : ''}`,
  ]);
  return [
    `## Benchmarks${document.against ? ` against ${inline(document.against)}` : ''}`,
    notices({ errors: [...document.errors, ...rejectedNotices(document)], warnings: document.warnings }),
    document.history
      ? fenced(historyText(document, plain))
      : pipeTable(
          ['Problem', 'Workload', 'Solver', 'Baseline', 'Time ratio', '95% interval', 'Change'],
          'llllrrl',
          rows,
        ) || 'Nothing was compared.',
  ];
}

function notices({ errors, warnings }: { errors: Notice[]; warnings: Notice[] }): string {
  const item = (kind: string, notice: Notice) => `- **${kind}:** ${inline(noticeText(notice))}`;
  return [...errors.map((notice) => item('Error', notice)), ...warnings.map((notice) => item('Warning', notice))]
    .slice(0, 100)
    .join('\n');
}

function pipeTable(header: string[], alignment: string, rows: string[][]): string {
  if (rows.length === 0) return '';
  const rule = [...alignment].map((side) => (side === 'r' ? '---:' : '---'));
  return [header, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** Entities mean the same in every dialect, and inside a table. The word joiner keeps @name and #1 from linking. */
function inline(text: string): string {
  return visibleLine(text).replace(
    /[\\`*_[\]<>|~&!$@#]|:(?=\S)|(?<=www)\./g,
    (char) => `&#${char.charCodeAt(0)};${'@#'.includes(char) ? '&#8288;' : ''}`,
  );
}

function fenced(text: string): string {
  const fence = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence}text\n${visible(text)}\n${fence}`;
}
