// The sections for what reef check, stress and explain have found.

import { formatBytes, formatMs } from '@reef/core/units';
import { soleReferenceText } from '@reef/results/caveats';
import {
  type CheckedSolution,
  KEPT_CHARACTERS,
  problemLabel,
  SOLE_REFERENCE_HEADING,
  solutionFacts,
  splitBySoleReference,
} from '@reef/results/check-document';
import { confirmationText, type ExplainDocument, type FixRecord, noFixText } from '@reef/results/explain-document';
import {
  type CounterexampleRecord,
  coverageText,
  keptText,
  outcomeText,
  reachText,
  type StressDocument,
} from '@reef/results/stress-document';
import { wordsFor } from '../filter-words.ts';
import { commandBlocks, inputBlock } from './blocks.ts';
import { openRun, type RunView } from './cell-dialog.ts';
import { changeView } from './change-view.ts';
import { appendSome, button, h, noteList } from './dom.ts';
import type { PageFilter } from './filter.ts';

const ROWS_AT_ONCE = 60;

/** One row: a solver against a problem. */
interface Finding {
  status: string;
  outcome: string;
  problem: string;
  name: string;
  facts: string;
  notes: string[];
  counterexample: CounterexampleRecord | null;
  /** What the counterexample's dialog has beside the record itself. */
  more?: Partial<RunView>;
}

export function solutionsView(all: CheckedSolution[], filter: PageFilter): HTMLElement | false {
  const solutions = all.filter((one) => {
    const verdictWords = one.counterexample ? wordsFor(one.counterexample.verdict) : [];
    return filter.keeps(
      one.problem ?? '',
      problemLabel(one),
      one.file,
      one.outcome,
      ...solutionFacts(one),
      ...one.notes,
      ...verdictWords,
    );
  });
  const [others, sole] = splitBySoleReference(solutions);
  return (
    solutions.length > 0 &&
    h(
      'section',
      {},
      h('h2', {}, 'Solutions'),
      solutionList(others),
      sole.length > 0 && h('section', {}, h('h2', {}, SOLE_REFERENCE_HEADING), solutionList(sole)),
    )
  );
}

function solutionList(solutions: CheckedSolution[]): HTMLElement {
  const list = h('div');
  appendSome(list, solutions, ROWS_AT_ONCE, (solution) => {
    const { outcome, file, counterexample, explain, message = '' } = solution;
    const [status, facts] = solutionFacts(solution);
    const notes = [message.split('\n').slice(1).join('\n'), ...solution.notes].filter(Boolean);
    const isCut = counterexample !== null && counterexample.input.length >= KEPT_CHARACTERS;
    const input = isCut
      ? { input: { text: counterexample.input, whole: null, file: counterexample.file ?? undefined } }
      : {};
    return findingRow({
      status,
      outcome,
      problem: problemLabel(solution),
      name: file,
      facts,
      notes,
      counterexample,
      more: { explain, ...input },
    });
  });
  return list;
}

export function isSearchKept(
  { problem, solver, outcome, counterexample }: StressDocument,
  filter: PageFilter,
): boolean {
  return filter.keeps(problem, solver, outcome, ...(counterexample ? wordsFor(counterexample.verdict) : []));
}

export function stressView(stress: StressDocument): HTMLElement {
  return h(
    'section',
    {},
    h('h2', {}, 'Stress'),
    searchRow(stress),
    failingInput(stress),
    ...commandBlocks(stress.kept ?? {}),
  );
}

export function explainView(document: ExplainDocument): HTMLElement {
  const { counterexample, fixes, suspects, edits } = document;
  return h(
    'section',
    {},
    h('h2', {}, 'The wrong line'),
    searchRow(withFixWarnings(document)),
    failingInput(document),
    ...fixes.map(fixView),
    counterexample && fixes.length === 0 && edits && h('p', {}, noFixText(document)),
    ...suspects.map(({ file, line, reason, source }) =>
      h(
        'article',
        { class: 'line' },
        h('h3', {}, `${file}:${line}`),
        h('p', {}, reason),
        h('pre', { tabindex: '0' }, source.trim()),
      ),
    ),
    ...commandBlocks({ ...document.kept, explain: undefined }),
  );
}

/** A fix can rest on a sole reference even where the counterexample does not. */
function withFixWarnings(document: ExplainDocument): StressDocument {
  const warnings = document.fixes.flatMap(({ soleReference }) =>
    soleReference ? soleReferenceText(soleReference) : [],
  );
  return { ...document, notes: [...new Set([...document.notes, ...warnings])] };
}

function failingInput({ counterexample: found, kept }: StressDocument): HTMLElement | false {
  return found !== null && found.verdict !== 'CE' && inputBlock({ whole: found.input, file: kept?.file });
}

function fixView(fix: FixRecord, at: number): HTMLElement {
  const { file, line, before, after } = fix;
  return h(
    'article',
    { class: 'line' },
    h('h3', {}, `${at > 0 ? 'Or ' : ''}${file}:${line}`),
    after !== undefined && h('pre', { tabindex: '0' }, changeView(before, after)),
    h(
      'p',
      {},
      `${after === undefined ? 'With one small change to this line' : 'With this change'}, ${confirmationText(fix)}`,
    ),
  );
}

function searchRow(stress: StressDocument): HTMLElement {
  const { problem, solver, outcome, counterexample, message, slowest, kept, seed, timeLimitAdvice } = stress;
  const facts = [
    counterexample?.message.split('\n')[0],
    `Tried ${coverageText(stress)}, with the seed ${seed}.`,
    message,
    counterexample === null && reachText(stress),
    slowest &&
      `The slowest input takes ${formatMs(slowest.cpuMs)}, which is ${(100 * slowest.limitShare).toFixed(0)}% of the time limit, and ${formatBytes(slowest.peakRssBytes)}. It is ${slowest.file}, from ${slowest.origin}.`,
    kept && `${keptText(kept, String)}.`,
  ];
  const { file: _file, as: _as, ...commands } = kept ?? {};
  return findingRow({
    status: outcomeText(stress),
    outcome,
    problem,
    name: solver,
    facts: facts.filter(Boolean).join('\n'),
    notes: [...stress.notes, ...(timeLimitAdvice ? [timeLimitAdvice] : [])],
    counterexample,
    more: commands,
  });
}

function findingRow({ status, outcome, problem, name, facts, notes, counterexample, more }: Finding): HTMLElement {
  const open = ({ verdict, origin = '', detail, message, input, file }: CounterexampleRecord) =>
    openRun({
      message,
      ...detail,
      title: `${verdict}: ${problem} ${name}`,
      subtitle: origin,
      notes,
      input: verdict === 'CE' ? undefined : { whole: input, file: file ?? undefined },
      ...more,
    });
  const style = { agrees: 'good', differs: 'bad' }[outcome] ?? 'muted';
  const title = h('h3', {}, h('span', { class: style }, status), ` ${problem}`);
  const show = counterexample && button('Show the difference', () => open(counterexample), { class: 'more' });
  return h(
    'article',
    { class: 'row' },
    h('div', {}, title, h('p', { class: 'muted' }, name)),
    h('div', {}, h('p', { class: 'facts' }, `${facts} `, show), noteList(notes)),
  );
}
