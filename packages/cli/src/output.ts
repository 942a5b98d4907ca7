import { randomUUID } from 'node:crypto';
import { formatJson } from '@reef/core/json-file';
import { relativePath, shownPath } from '@reef/core/paths';
import { visible } from '@reef/core/visible';
import { findWorkspaceRoot } from '@reef/problem/workspace';
import { annotations, withCommandsOff } from '@reef/report/annotations';
import { casesText, matrixText, noticesText } from '@reef/report/matrix-text';
import { paintFor } from '@reef/report/paint';
import type { Notice, TestDocument } from '@reef/results/test-document';

export const paint = paintFor(process.stdout);

const ON_GITHUB = process.env.GITHUB_ACTIONS === 'true';

/** For lines that hold names or other text of the user's, and no colour. */
export function say(...lines: string[]): void {
  process.stdout.write(visible(`${lines.join('\n')}\n`));
}

/** A path as the user should see it. */
export function show(path: string): string {
  return shownPath(process.cwd(), path);
}

export function printJson(document: unknown): void {
  process.stdout.write(formatJson(document));
}

export function warn(...messages: string[]): void {
  printNotices({ warnings: messages.map((message) => ({ message })), errors: [] });
}

export function printNotices(notices: { warnings: Notice[]; errors: Notice[] }): void {
  process.stderr.write(noticesText(notices, paintFor(process.stderr)));
}

export function printMatrix(
  document: TestDocument,
  { json = false, showExpected = false, verbose = false } = {},
): void {
  printNotices(document);
  if (json) printJson(document);
  else {
    const text = (verbose ? casesText(document, paint) : '') + matrixText(document, paint, showExpected);
    process.stdout.write(
      ON_GITHUB && document.results.some(({ detail, stderr }) => detail ?? stderr)
        ? withCommandsOff(text, randomUUID())
        : text,
    );
  }
  if (!ON_GITHUB) return;
  const [repository, root] = [process.env.GITHUB_WORKSPACE, findWorkspaceRoot(process.cwd())];
  (json ? process.stderr : process.stdout).write(
    annotations(document, repository && root && relativePath(repository, root)),
  );
}
