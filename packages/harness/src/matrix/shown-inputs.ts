import { isUtf8 } from 'node:buffer';
import type { Context } from '@reef/core/context';
import { statIfPresent } from '@reef/core/paths';
import { MB } from '@reef/core/read-file';
import { PREVIEW_BYTES } from '@reef/core/shorten';
import type { CaseSpec } from '@reef/problem/case-spec';
import { previewInput, readCleanBytes } from '@reef/problem/clean-text';
import { caseKey, exactInput, WHOLE_INPUTS_BYTES } from '@reef/results/shown-input';
import { rowKey } from '@reef/results/solver-results';
import type { Cell, ShownInput } from '@reef/results/test-document';
import { isRejection } from '@reef/results/verdict';
import type { MatrixRow } from '../judge/plan.ts';

/** A failing case's input is kept whole up to this size. */
const ONE_INPUT_BYTES = MB;

/** The inputs as a report needs them. `made` has the files of those that are not stored. */
export function shownInputs(
  { show }: Context,
  rows: MatrixRow[],
  made: Map<CaseSpec, string>,
  cells: Cell[],
): ShownInput[] {
  const mustPass = new Set(
    rows.flatMap(({ problem, solver }) =>
      solver.expectedRejections.length === 0 ? rowKey({ problem: problem.id, solver: solver.name }) : [],
    ),
  );
  const failing = cells.filter(({ verdict }) => isRejection(verdict));

  const [rejected, unexpected] = [failing, failing.filter((cell) => mustPass.has(rowKey(cell)))].map(
    (some) => new Set(some.map(caseKey)),
  );
  const problems = new Map(rows.flatMap(({ problem, cases }) => cases.map((spec) => [spec, problem.id] as const)));
  let room = WHOLE_INPUTS_BYTES;
  return [...problems].flatMap(([spec, problem]) => {
    const path = spec.input.kind === 'file' ? spec.input.path : made.get(spec);
    const stats = path === undefined ? undefined : statIfPresent(path);
    if (path === undefined || !stats?.isFile()) return [];
    const shown = { problem, case: spec.name, text: previewInput(path), file: show(path) };
    // Expected failures may use only half of the room.
    const roomLeft = unexpected.has(caseKey(shown))
      ? room
      : rejected.has(caseKey(shown))
        ? room - WHOLE_INPUTS_BYTES / 2
        : 0;
    if (stats.size > Math.max(PREVIEW_BYTES, Math.min(ONE_INPUT_BYTES, roomLeft))) return { ...shown, whole: null };
    if (stats.size > PREVIEW_BYTES) room -= stats.size;
    const bytes = readCleanBytes(path);
    const whole = isUtf8(bytes) ? String(bytes) : null;
    return exactInput(shown) === whole ? shown : { ...shown, whole };
  });
}
