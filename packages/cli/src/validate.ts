import { counted } from '@reef/core/units';
import { validateExitCode } from '@reef/results/exit-codes';
import type { Command } from 'commander';
import { examples, repeated } from './flags.ts';
import { printJson, say } from './output.ts';
import { perform } from './perform.ts';
import { ProgressView } from './progress.ts';

interface ValidateFlags {
  input?: string[];
  cases?: string;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('[PROBLEM...]', 'ids or folders, and any input files to check instead of the stored cases')
    .option('--input <FILE>', 'check this file instead of the stored cases; can be given several times', repeated)
    .option('--cases <DIR>', 'check these cases instead of the stored ones')
    .option('--json', 'print the results as JSON')
    .addHelpText('after', examples('reef validate', 'reef validate 21609 big.in'))
    .action(validate);
}

async function validate(problems: string[], flags: ValidateFlags): Promise<void> {
  const options = { problems, inputs: flags.input, casesFolder: flags.cases, onEvent: new ProgressView().onEvent };
  const document = await perform((engine, signal) => engine.validate({ ...options, signal }));
  process.exitCode = validateExitCode(document);
  if (flags.json) return printJson(document);
  const { inputs, refusals = [] } = document;
  const missed = refusals.filter(({ refused }) => !refused);
  const invalid = inputs.filter(({ valid }) => !valid);
  say(
    ...invalid.map(({ file, case: name, message }) => `${file}${name ? `, for the case ${name}` : ''}: ${message}`),
    ...missed.map(({ file, message }) => `${file}: ${message}`),
    `${inputs.length - invalid.length} of ${counted(inputs.length, 'input')} valid.`,
    ...(refusals.length > 0
      ? [`${refusals.length - missed.length} of ${counted(refusals.length, 'bad file')} refused.`]
      : []),
  );
}
