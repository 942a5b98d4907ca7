import { counted } from '@reef/core/units';
import { visibleLine } from '@reef/core/visible';
import { matrixText } from '@reef/report/matrix-text';
import { paintFor } from '@reef/report/paint';
import { testExitCode } from '@reef/results/exit-codes';
import type { TestDocument } from '@reef/results/test-document';
import type { Command } from 'commander';
import { examples, FUNCTION_HELP, functionName } from './flags.ts';
import { printNotices } from './output.ts';
import { perform } from './perform.ts';

export function define(command: Command): void {
  command
    .argument('[FILE|PROBLEM]', "a solver's file, or a problem's id or folder (default: the problem you are in)")
    .option('--solver <S>', "a solver's name or a file's path (default: the only solver)")
    .option('--function <NAME>', FUNCTION_HELP, functionName)
    .option('--out <FILE>', 'where to write it (default: standard output)')
    .option('--force', 'write it even if it fails')
    .addHelpText(
      'after',
      examples('reef bundle a.cpp --out submit.cpp', 'reef bundle 21609 --solver fast --out Main.js'),
    )
    .action(bundle);
}

async function bundle(
  problem: string | undefined,
  flags: { solver?: string; function?: string; out?: string; force?: boolean },
): Promise<void> {
  const { out, force } = flags;
  const { code, judged, note } = await perform((engine, signal) => engine.bundle({ ...flags, problem, signal }));
  printNotices(judged);
  if (!judged.ok && judged.results.length > 0) process.stderr.write(matrixText(judged, paintFor(process.stderr)));
  if (!judged.ok && note) process.stderr.write(`${visibleLine(note)}\n`);
  if (!judged.ok && !force) {
    process.exitCode = testExitCode(judged);
    process.stderr.write('The bundle was not written. --force writes it anyway.\n');
    return;
  }
  if (out === undefined) process.stdout.write(code);
  const size = counted(Buffer.byteLength(code), 'byte');
  process.stderr.write(
    `${out === undefined ? 'Bundled' : `Wrote ${visibleLine(out)}`}: ${size}, ${standing(judged)}.\n`,
  );
}

function standing({ ok, results }: TestDocument): string {
  if (!ok) return 'which does NOT pass';
  if (results.length === 0) return 'which builds. There are no cases to judge it on';
  return `AC on ${counted(results.length, 'stored case')}`;
}
