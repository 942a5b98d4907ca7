import { counted } from '@reef/core/units';
import { plainText } from '../plain-text.ts';

/** What came of one solver in a run, or of a problem that cannot be read. */
export interface Judged {
  label: string;
  ok: boolean;
  summary: string;
}

/** The status bar's text after a run. A run that judged nothing is never shown as passed. */
export function statusText(all: Judged[]): string {
  if (all.length === 0) return '$(warning) There is no solver to judge';
  const passed = all.filter(({ ok }) => ok).length;
  const icon = passed === all.length ? '$(pass)' : '$(error)';
  if (all.length === 1) return `${icon} ${plainText(`${all[0].label}: ${all[0].summary}`)}`;
  return `${icon} ${passed} of ${counted(all.length, 'solver')} as expected`;
}
