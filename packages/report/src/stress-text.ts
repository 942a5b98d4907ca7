import type { ShowPath } from '@reef/core/errors';
import { formatBytes, formatMs } from '@reef/core/units';
import { visibleLine } from '@reef/core/visible';
import type { CounterexampleRecord, StressDocument } from '@reef/results/stress-document';
import { coverageText, type KeptCounterexample, keptText, reachText } from '@reef/results/stress-document';
import { failureText } from './failure-text.ts';
import type { Paint } from './paint.ts';
import { indent } from './table.ts';
export function stressText(document: StressDocument, paint: Paint, show: ShowPath = String): string {
  const { solver, outcome, message, counterexample, slowest, seed, searchMs, timeLimitAdvice } = document;

  const scope = `${coverageText(document)} (seed ${seed}, ${(searchMs / 1000).toFixed(1)} s)`;
  const lines = counterexample ? [counterexampleText(solverLabel(document), counterexample, paint), ''] : [];
  if (outcome === 'inconclusive')
    lines.push(`${paint('yellow', 'Inconclusive:')} ${visibleLine(`${solver} did not fail on ${scope}. ${message}`)}`);
  else if (counterexample === null)
    lines.push(
      visibleLine(
        `${solver} ${slowest || document.reference === null ? 'did not fail' : 'agrees with the reference'} on ${message ?? scope}.`,
      ),
    );
  else if (document.runs + document.storedRuns > 0) lines.push(paint('dim', `Tried ${scope}.`));
  const reach = counterexample === null && reachText(document);
  if (reach) lines.push(visibleLine(reach));
  if (slowest) {
    const { cpuMs, limitShare, peakRssBytes, origin, file } = slowest;
    lines.push(
      visibleLine(
        `Slowest: ${formatMs(cpuMs)}, ${(100 * limitShare).toFixed(0)}% of the time limit, and ${formatBytes(peakRssBytes)}, on ${origin}: ${show(file)}`,
      ),
    );
  }
  return `${[...lines, ...(timeLimitAdvice ? [visibleLine(timeLimitAdvice)] : [])].join('\n')}\n`;
}

export function solverLabel({ problem, solver }: StressDocument): string {
  return problem === solver || problem.startsWith(`${solver}.`) ? problem : `${problem} ${solver}`;
}

export function counterexampleText(
  name: string,
  { verdict, origin, detail, message }: CounterexampleRecord,
  paint: Paint,
): string {
  const where = origin ? ` on ${visibleLine(origin)}` : '';
  return `${paint('red', verdict)} ${paint('bold', visibleLine(name))}${where}\n${indent(failureText(detail ?? { message }, paint))}`;
}

export function keptLines(kept: KeptCounterexample, show: ShowPath): string[] {
  const { rerun, ...others } = kept;
  const commands = (['replay', 'explain', 'profile'] as const).flatMap((name) =>
    others[name] ? `${name}: ${others[name]}` : [],
  );
  return [keptText(kept, show), `rerun:  ${rerun}`, ...commands];
}

/** For a report: what the command itself writes to standard error. */
export function searchNotesText({ kept, notes }: StressDocument): string {
  const lines = [...(kept ? keptLines(kept, String) : []), ...notes.map((note) => `warning: ${note}`)];
  return lines.map((line) => `${visibleLine(line)}\n`).join('');
}
