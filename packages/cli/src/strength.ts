import { DEFAULTS } from '@reef/harness/defaults';
import { strengthText } from '@reef/report/strength-text';
import { strengthExitCode } from '@reef/results/exit-codes';
import type { Command } from 'commander';
import { examples, seconds } from './flags.ts';
import { paint, printJson, warn } from './output.ts';
import { perform } from './perform.ts';
import { ProgressView } from './progress.ts';

interface StrengthFlags {
  solver?: string;
  save?: boolean;
  seconds: number;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('[PROBLEM]', 'an id or a folder (default: the problem you are in)')
    .option('--solver <S>', 'the right solver to make mistakes in (default: the reference)')
    .option('--save', 'add cases that catch what was missed, and that reach every bound')
    .option('--seconds <N>', 'stop after about this long', seconds, DEFAULTS.strengthSeconds)
    .option('--json', 'print the result as JSON')
    .addHelpText('after', examples('reef strength 21609', 'reef strength 21609 --solver fast --save'))
    .action(strength);
}

async function strength(problem: string | undefined, { json, ...rest }: StrengthFlags): Promise<void> {
  const view = new ProgressView();
  const document = await perform((engine, signal) =>
    engine.strength({ ...rest, problem, signal, onEvent: view.onEvent }),
  );
  view.clear();
  warn(...new Set(document.notes));
  process.exitCode = strengthExitCode(document);
  if (json) printJson(document);
  else process.stdout.write(strengthText(document, paint, rest.save));
}
