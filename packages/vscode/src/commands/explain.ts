import { resolve } from 'node:path';
import { soleReferenceText } from '@reef/results/caveats';
import { confirmationText, type ExplainDocument, noFixText } from '@reef/results/explain-document';
import { editorUri } from '../editor-uri.ts';
import type { Mark } from '../marks.ts';
import { notify } from '../notify.ts';
import { labelOf, type SolverTarget } from '../target.ts';
import { showLine, whileUnedited } from './lines.ts';
import type { Parts } from './parts.ts';
import { searchOptions } from './reference.ts';
import { sayNothingFound, showCounterexample } from './search-result.ts';

export async function explain(parts: Parts, target: SolverTarget): Promise<void> {
  const { cwd } = target.problem;
  const document = await whileUnedited(parts.edits, target, `Explaining ${labelOf(target)}`, (listening) =>
    parts.engine.call('explain', cwd, searchOptions(target), listening),
  );
  const { counterexample, kept, fixes, edits, notes } = document;
  const marks = marksOf(document);
  await parts.marks.set('explain', target, marks);
  if (counterexample === null) return sayNothingFound(document);
  if (marks.length > 0) await showLine(editorUri(resolve(cwd, marks[0].file)), marks[0].line);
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
