import { visible, visibleLine } from '@reef/core/visible';
import type { Cell, Detail, Excerpt } from '@reef/results/test-document';
import { type Paint, plain } from './paint.ts';
import { indent } from './table.ts';

const INPUT_LINES_SHOWN = 24;

/** Everything known about a failure. A results file may come from anywhere, so its texts are made visible again. */
export function failureText(detail: Detail, paint: Paint): string {
  const block = (title: string, body: string | undefined) =>
    body === undefined ? [] : [paint('dim', title), indent(body || '(empty)')];
  const text = (value: string | undefined) => value && visible(value);
  const excerpt = (value: Excerpt | undefined, style: 'green' | 'red') =>
    value && excerptText(value, (line) => paint(style, line));
  return [
    visible(detail.message),
    ...block('expected:', excerpt(detail.expected, 'green')),
    ...block('actual:', excerpt(detail.actual, 'red')),
    ...block('transcript:', text(detail.transcript)),
    ...block('standard error:', text(detail.stderr)),
    ...block('input:', text(detail.input && firstLines(detail.input))),
    ...(['rerun', 'replay', 'profile'] as const).flatMap((name) =>
      detail[name] ? `${paint('dim', `${name}:`)} ${visible(detail[name])}` : [],
    ),
  ].join('\n');
}

/** The same for a file, where there is no colour. */
export function plainFailureText({ detail, verdict }: Cell): string {
  return failureText(detail ?? { message: verdict }, plain);
}

function firstLines(input: string): string {
  const lines = input.split('\n');
  if (lines.length <= INPUT_LINES_SHOWN + 1) return input;
  const ending = lines.at(-1)?.startsWith('... (') ? lines.at(-1) : `... (${lines.length} lines in all)`;
  return [...lines.slice(0, INPUT_LINES_SHOWN), ending].join('\n');
}

function excerptText({ line, mark, lines }: Excerpt, highlight: (line: string) => string): string {
  const width = String(line + lines.length - 1).length;
  return lines
    .map((text, at) => {
      const numbered = `${String(line + at).padStart(width)} | ${visibleLine(text)}`;
      return line + at === mark ? highlight(`> ${numbered}`) : `  ${numbered}`;
    })
    .join('\n');
}
