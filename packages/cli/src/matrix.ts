import { checkWritable, writeAtomically } from '@reef/core/write-file';
import { junitXml } from '@reef/report/junit';
import { testExitCode } from '@reef/results/exit-codes';
import { type Command, Option } from 'commander';
import { examples } from './flags.ts';
import { printMatrix } from './output.ts';
import { perform } from './perform.ts';

interface MatrixFlags {
  since?: string;
  junit?: string;
  json?: boolean;
  task?: boolean;
}

export function define(command: Command): void {
  command
    .argument('[TURBO_FLAG...]', 'passed on to "turbo run", such as --force or --filter=@problems/21609')
    .option('--since <GIT_REF>', 'judge only the problems that a difference from this revision can affect')
    .option('--junit <FILE>', 'also write JUnit XML')
    .option('--json', 'print the results as JSON')
    .addOption(new Option('--task').hideHelp())
    .allowUnknownOption()
    .addHelpText('after', examples('npm run matrix', 'npm run matrix -- --since origin/main'))
    .action(matrix);
}

async function matrix(turboArgs: string[], flags: MatrixFlags): Promise<void> {
  if (flags.task) {
    const { text, code } = await perform((engine, signal) => engine.matrixTask({ signal }));
    process.stdout.write(text);
    process.exitCode = code;
    return;
  }
  if (flags.junit !== undefined) checkWritable(flags.junit);
  const { document, isDryRun } = await perform((engine, signal) =>
    engine.matrix({ turboArgs, since: flags.since, signal }),
  );
  process.exitCode = testExitCode(document);
  if (isDryRun) return;
  printMatrix(document, flags);
  if (flags.junit !== undefined) writeAtomically(flags.junit, junitXml(document));
}
