import { hashOf } from '@reef/core/hash';
import { originText } from '@reef/problem/origin';
import type { Problem } from '@reef/problem/problem';
import { limitsFor } from '../judge/limits.ts';

const TEX_ESCAPES: Record<string, string> = { '\\': '\\textbackslash{}', '^': '\\^{}', '~': '\\~{}' };

/** Text is quoted as JSON, which YAML reads too. */
export function yamlOf(settings: object, indent = ''): string {
  const lines = Object.entries(settings).map(([key, value]) => {
    if (value === undefined) return '';
    return typeof value === 'object'
      ? `${indent}${key}:\n${yamlOf(value, `${indent}  `)}`
      : `${indent}${key}: ${JSON.stringify(value)}\n`;
  });
  return lines.join('');
}

/** The files at the top of a legacy package, and a statement to fill in. */
export function configFiles(problem: Problem, isScored: boolean, largestAnswerMb: number): Record<string, string> {
  const { id, origin, settings, checker, interactor } = problem;
  const name = (settings.title ?? id).replace(/\s+/g, ' ');
  const { timeMs, memoryMb, outputMb } = limitsFor(problem, undefined);
  const config = {
    name,
    // The same problem keeps it, so that a judge takes a later export for an update.
    uuid: hashOf(origin ? originText(origin) : `${id} ${name}`).replace(/(.{8})(.{4}).(.{3}).(.{3})/, '$1-$2-8$3-8$4-'),
    type: isScored ? 'scoring' : undefined,
    grading: isScored ? { show_test_data_groups: true } : undefined,
    validation: interactor ? 'custom interactive' : checker && 'custom',
    limits: { memory: Math.ceil(memoryMb), output: Math.ceil(Math.max(outputMb, 2 * largestAnswerMb)) },
  };
  const title = name.replace(/[\\^~{}$&#%_]/g, (char) => TEX_ESCAPES[char] ?? `\\${char}`);
  return {
    'problem.yaml': yamlOf(config),
    // Legacy's problem.yaml has no place for a time limit.
    'domjudge-problem.ini': `timelimit='${timeMs / 1000}'\n`,
    'problem_statement/problem.en.tex': `\\problemname{${title}}\n\n% Write the statement here.\n`,
  };
}
