import { resolve } from 'node:path';
import { plain } from '@reef/report/paint';
import { stressText } from '@reef/report/stress-text';
import { soleReferenceText } from '@reef/results/caveats';
import { confirmationText, type ExplainDocument, noFixText } from '@reef/results/explain-document';
import type { CounterexampleRecord, StressDocument } from '@reef/results/stress-document';
import * as vscode from 'vscode';
import { editorUri } from '../editor-uri.ts';
import { failureOf } from '../explorer/failure.ts';
import type { Mark } from '../marks.ts';
import { notify, withProgress } from '../notify.ts';
import { labelOf, namesOf, type SolverTarget } from '../target.ts';
import { pickFiles } from './choose.ts';
import type { Parts } from './parts.ts';

/** A longer text would make the editor slow. */
const MOST_CHARACTERS = 256 * 1024;

/** The references that the user has chosen, by solver. */
const chosenReferences = new Map<string, string>();

export async function findCounterexample(parts: Parts, target: SolverTarget): Promise<void> {
  const { engine, problems, runner } = parts;
  const options = { ...searchOptions(target), seconds: settings().get<number>('searchSeconds') };
  const document = await withProgress(`Searching against ${labelOf(target)}`, (listening) =>
    engine.call('findCounterexample', target.problem.cwd, options, listening),
  );
  if (document === undefined) return askForReference(target, () => findCounterexample(parts, target));
  const { counterexample, kept, notes } = document;
  if (counterexample === null) return sayNothingFound(document);
  const problem = await problems.refresh(target.problem);
  const saved = problem.cases.find(({ files }) => kept && files?.input === resolve(problem.cwd, kept.file));
  if (saved) await runner.run([{ problem, solver: target.solver }]);
  await showCounterexample(parts, saved?.name ?? 'counterexample', counterexample, kept?.file);
  const sentences = [
    `${labelOf(target)} gets ${counterexample.verdict} on ${saved ? `the case ${saved.name}` : 'this input'}.`,
    ...notes,
  ];
  notify('warning', sentences.filter(Boolean).join(' '), { Explain: () => explain(parts, { ...target, problem }) });
}

export async function explain(parts: Parts, target: SolverTarget): Promise<void> {
  const { cwd } = target.problem;
  const document = await withProgress(`Explaining ${labelOf(target)}`, (listening) =>
    parts.engine.call('explain', cwd, searchOptions(target), listening),
  );
  const { counterexample, kept, fixes, edits, notes } = document;
  const marks = marksOf(document);
  await parts.marks.set(target, marks);
  if (counterexample === null) return sayNothingFound(document);
  if (marks.length > 0) {
    const line = new vscode.Position(marks[0].line - 1, 0);
    const uri = editorUri(resolve(cwd, marks[0].file));
    const { viewColumn = vscode.ViewColumn.One } =
      vscode.window.visibleTextEditors.find((one) => one.document.uri.fsPath === uri.fsPath) ?? {};
    await vscode.window.showTextDocument(uri, { viewColumn, selection: new vscode.Range(line, line) });
  }
  const finding =
    fixes.length > 0
      ? [`Line ${fixes[0].line} is marked, and has a quick fix.`]
      : [edits && noFixText({ ...document, suspects: [] }), marks.length > 0 && 'The suspect lines are marked.'];
  notify(
    'info',
    [`${labelOf(target)} gets ${counterexample.verdict}.`, ...finding, ...notes].filter(Boolean).join(' '),
    {
      'Show the input': () => showCounterexample(parts, 'counterexample', counterexample, kept?.file),
    },
  );
}

function marksOf({ fixes, suspects }: ExplainDocument): Mark[] {
  const ofFixes = fixes.map((fix) => {
    const { file, line, before, after = before, soleReference } = fix;
    const message = [
      `With "${after.trim()}" here, ${confirmationText(fix)}`,
      soleReference && soleReferenceText(soleReference),
    ];
    return { file, line, message: message.filter(Boolean).join(' '), fix: { before, after } };
  });
  return [...ofFixes, ...suspects.map(({ file, line, reason }) => ({ file, line, message: reason, isSuspect: true }))];
}

function searchOptions(target: SolverTarget) {
  const reference = chosenReferences.get(target.solver.path);
  return { ...namesOf(target), reference, standingCollections: settings().get<string[]>('collections') };
}

function settings(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration('reef');
}

function showCounterexample(
  { failureView }: Parts,
  name: string,
  found: CounterexampleRecord,
  inputPath?: string,
): Promise<void> {
  const [input, expected, actual] = [found.input, found.expected, found.actual].map((text) =>
    text.length <= MOST_CHARACTERS ? text : undefined,
  );
  const files = inputPath === undefined ? undefined : { input: inputPath };
  return failureView.show(name, failureOf(found, { input, expected, actual, files }));
}

function sayNothingFound(document: StressDocument): void {
  notify(
    document.outcome === 'agrees' ? 'info' : 'warning',
    [stressText(document, plain).trim(), ...document.notes].join(' '),
  );
}

function askForReference(target: SolverTarget, again: () => Promise<void>): void {
  const advice =
    'Put a slow but right solver beside it, such as brute.py, or choose one. A collection such as testcase.ac has references for many problems.';
  notify('warning', `Reef has no reference to compare ${labelOf(target)} with. ${advice}`, {
    async 'Choose a reference'() {
      chosenReferences.set(target.solver.path, (await pickFiles(target, { title: 'A solver that is right' }))[0]);
      await again();
    },
    async 'Choose a collection'() {
      const picked = await pickFiles(target, {
        title: 'A folder of problems',
        canSelectFolders: true,
        canSelectFiles: false,
      });
      await settings().update(
        'collections',
        [...new Set([...settings().get<string[]>('collections', []), ...picked])],
        true,
      );
      await again();
    },
  });
}
