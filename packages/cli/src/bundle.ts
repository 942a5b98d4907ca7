import { counted } from '@reef/core/units';
import { visibleLine } from '@reef/core/visible';
import { matrixText } from '@reef/report/matrix-text';
import { paintFor } from '@reef/report/paint';
import { testExitCode } from '@reef/results/exit-codes';
import type { Command } from 'commander';
import { examples } from './flags.ts';
import { printNotices } from './output.ts';
import { perform } from './perform.ts';

export function define(command: Command): void {
  command
    .argument('[FILE|PROBLEM]', "a solver's file, or a problem's id or folder (default: the problem you are in)")
    .option('--solver <S>', "a solver's name or a file's path")
    .option('--out <FILE>', 'where to write it (default: standard output)')
    .addHelpText(
      'after',
      examples('reef bundle a.cpp --out submit.cpp', 'reef bundle 21609 --solver fast --out Main.js'),
    )
    .action(bundle);
}

async function bundle(problem: string | undefined, { solver, out }: { solver?: string; out?: string }): Promise<void> {
  const { code, judged, note } = await perform((engine, signal) => engine.bundle({ problem, solver, out, signal }));
  printNotices(judged);
  process.exitCode = testExitCode(judged);
  if (!judged.ok) {
    process.stderr.write(
      `${matrixText(judged, paintFor(process.stderr))}${`The bundle was not written. ${note ?? ''}`.trim()}\n`,
    );
    return;
  }
  if (out === undefined) process.stdout.write(code);
  const size = counted(Buffer.byteLength(code), 'byte');
  process.stderr.write(
    `${out === undefined ? 'Bundled' : `Wrote ${visibleLine(out)}`}: ${size}, ${judged.results.length > 0 ? `AC on ${counted(judged.results.length, 'stored case')}` : 'which builds. There are no cases to judge it on'}.\n`,
  );
}
