import { ReefError } from '@reef/core/errors';
import { visibleLine } from '@reef/core/visible';
import { limitsFor } from '@reef/harness/judge/limits';
import { loadPlace } from '@reef/problem/load';
import { locateProblems } from '@reef/problem/locate';
import type { Problem } from '@reef/problem/problem';
import { warningsOf } from '@reef/problem/problem';
import { table } from '@reef/report/table';
import type { Notice } from '@reef/results/test-document';
import type { Command } from 'commander';
import { examples } from './flags.ts';
import { paint, printJson, printNotices } from './output.ts';

export function define(command: Command): void {
  command
    .argument('[PROBLEM...]', 'ids or folders (default: the problem you are in, else all)')
    .option('--json', 'print the list as JSON')
    .addHelpText('after', examples('reef list', 'reef list 21609 --json'))
    .action(list);
}

async function list(words: string[], { json }: { json?: boolean }): Promise<void> {
  const problems: ReturnType<typeof describe>[] = [];
  const warnings: Notice[] = [];
  const errors: Notice[] = [];
  for (const place of locateProblems(words)) {
    const { id } = place;
    try {
      const problem = await loadPlace(place);
      const found = problem.cases();
      problems.push(
        describe(
          problem,
          found.cases.map(({ name }) => name),
        ),
      );
      warnings.push(...[...warningsOf(problem), ...found.warnings].map((message) => ({ problem: id, message })));
    } catch (error) {
      if (!(error instanceof ReefError)) throw error;
      errors.push({ problem: id, message: error.message });
    }
  }
  printNotices({ warnings, errors });
  process.exitCode = errors.length > 0 ? 2 : 0;
  if (json) return printJson({ version: 1, ok: errors.length === 0, problems, errors, warnings });
  if (problems.length === 0) return;
  const header = ['problem', 'title', 'limits', 'cases', 'has', 'solvers'].map((title) => paint('dim', title));
  const rows = problems.map(({ id, title, timeLimitMs, memoryLimitMb, cases, parts, solvers }) =>
    [
      id,
      title ?? '',
      `${timeLimitMs} ms, ${memoryLimitMb} MB`,
      String(cases.length),
      parts.join(' '),
      solvers.join(' '),
    ].map(visibleLine),
  );
  process.stdout.write(`${table([header, ...rows], 'lllrll').join('\n')}\n`);
}

function describe(problem: Problem, cases: string[]) {
  const {
    id,
    settings,
    checker,
    interactor,
    validators: [validator],
    descriptionPath: input,
    benchPath: bench,
  } = problem;
  const { timeMs, memoryMb } = limitsFor(problem, undefined);
  const parts = Object.entries({ input, bench, checker, interactor, validator, generators: problem.generators[0] });
  return {
    id,
    title: settings.title ?? null,
    timeLimitMs: timeMs,
    memoryLimitMb: memoryMb,
    solvers: problem.solvers.map(({ name }) => name),
    cases,
    parts: parts.flatMap(([name, part]) => (part ? [name] : [])),
  };
}
