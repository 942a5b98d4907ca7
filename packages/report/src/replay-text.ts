import {
  cellDiffers,
  channelsOf,
  inkOn,
  type Look,
  type Picture,
  type Replay,
  type Step,
  valueDiffers,
} from '@reef/results/replay-document';
import { type Paint, plain } from './paint.ts';
import { pad, widthOf } from './table.ts';

const GUTTER = '    ';

export interface View {
  /** Solvers stack when they do not fit side by side in this many columns. */
  width: number;
  /** Columns of the grid to skip, for a board wider than the screen. */
  firstCol: number;
}

/** One step, with the solvers side by side. Differences are in [brackets], so that they show without colour. */
export function stepLines(
  replay: Replay,
  at: number,
  paint: Paint,
  view: View = { width: Number.POSITIVE_INFINITY, firstCol: 0 },
): string[] {
  const step = replay.steps[at];
  const used = new Set(step.pictures.flatMap((picture) => picture?.rows.flat() ?? []));
  const cellWidth = [...used].reduce((widest, index) => Math.max(widest, widthOf(replay.looks[index].text)), 1);
  const panels = step.pictures.map((picture, side) => [
    ...(step.pictures.length > 1 ? [paint('bold', replay.solvers[side].name)] : []),
    ...(picture
      ? pictureLines(
          picture,
          step,
          (index, differs) => cellText(replay.looks[index], cellWidth, differs, paint),
          paint,
          view.firstCol,
        )
      : [replay.matchedBy ? '(no matching frame)' : '(no frame with this label)']),
  ]);
  const title = `${paint('dim', `[${at + 1}/${replay.steps.length}]`)} ${paint('bold', step.label)}${step.differs ? `  ${paint('red', 'differs')}` : ''}`;
  const widths = panels.map((lines) => lines.reduce((widest, line) => Math.max(widest, widthOf(line)), 0));
  if (panels.length === 1 || widths[0] + GUTTER.length + widths[1] > view.width) return [title, ...panels.flat()];
  const [left, right] = panels;
  const height = Math.max(left.length, right.length);
  return [
    title,
    ...Array.from({ length: height }, (_, row) =>
      `${pad(left[row] ?? '', widths[0])}${GUTTER}${right[row] ?? ''}`.trimEnd(),
    ),
  ];
}

function pictureLines(
  { rows, values }: Picture,
  step: Step,
  draw: (look: number, differs: boolean) => string,
  paint: Paint,
  firstCol: number,
): string[] {
  return [
    ...rows.map((cells, row) =>
      cells
        .slice(firstCol)
        .map((look, col) => draw(look, cellDiffers(step, row, firstCol + col)))
        .join('')
        .trimEnd(),
    ),
    ...Object.entries(values).map(([name, value]) =>
      valueDiffers(step, name) ? paint('red', `${name}: [${value}]`) : `${name}: ${value}`,
    ),
  ];
}

function cellText({ text, color }: Look, width: number, differs: boolean, paint: Paint): string {
  const body = pad(text, width, 'r');
  const framed = differs ? `[${body}]` : ` ${body} `;
  if (paint === plain) return framed;
  const tinted =
    color === undefined
      ? framed
      : `\u001b[48;5;${nearest256(color)};38;5;${nearest256(inkOn(color))}m${framed}\u001b[39;49m`;
  return differs ? paint('bold', paint('underline', tinted)) : tinted;
}

/** In the 6 by 6 by 6 colour cube, which more terminals have than true colour. */
function nearest256(color: string): number {
  return (
    16 +
    channelsOf(color).reduce(
      (index, value) => index * 6 + (value < 48 ? 0 : value < 115 ? 1 : Math.floor((value - 35) / 40)),
      0,
    )
  );
}

export function outputLines({ solvers }: Replay): string[] {
  return solvers.map(
    ({ name, output }) => `${name} printed:${output.includes('\n') ? '\n' : ' '}${output || '(nothing)'}`,
  );
}
