import { isatty } from 'node:tty';
import { ReefError } from '@reef/core/errors';
import { preview } from '@reef/core/shorten';
import type { ReadInput } from '@reef/harness/operation';
import type { Command } from 'commander';
import { examples, FUNCTION_HELP, functionName } from './flags.ts';
import { say } from './output.ts';
import { perform } from './perform.ts';
import { inputReader } from './read-input.ts';

interface CaseFlags {
  name?: string;
  input?: string;
  answer?: string;
  function?: string;
  validate: boolean;
}

export function define(command: Command): void {
  command
    .argument('[PROBLEM]', 'an id or a folder (default: the problem you are in)')
    .option('--name <NAME>', 'what it tests (default: the next free number)')
    .option('--input <FILE>', 'the input (default: standard input, piped or pasted)')
    .option('--answer <FILE>', 'the answer, or "-" for standard input (default: what the reference prints)')
    .option('--function <NAME>', FUNCTION_HELP, functionName)
    .option('--no-validate', "store it even if it breaks the problem's description")
    .addHelpText(
      'after',
      examples(
        'reef case 21609 --name sample-1 --input 1.in --answer 1.out',
        'reef gen 21609 --size 3 | reef case 21609',
      ),
    )
    .action(addCase);
}

async function addCase(problem: string | undefined, flags: CaseFlags): Promise<void> {
  const { name, validate } = flags;
  const { file, computedAnswer, removedExample } = await perform((engine, signal) =>
    engine.addCase({
      problem,
      name,
      validate,
      function: flags.function,
      signal,
      readCase: () => readCase(flags, inputReader(signal)),
    }),
  );
  say(`Saved ${file}`);
  if (computedAnswer) say('The reference answered:', preview(computedAnswer, 10));
  if (removedExample) say(`Removed the example case ${removedExample}.`);
}

async function readCase(flags: CaseFlags, readInput: ReadInput) {
  const { input: from = '-' } = flags;
  if (from === '-' && flags.answer === '-' && !isatty(0))
    throw new ReefError('One pipe cannot carry both the input and the answer. Give one of them as a file.');
  const input = await readInput(from, 'the input');
  if (from === '-' && input.length === 0)
    throw new ReefError('Standard input was empty. Pipe or paste the input, or use --input FILE.');
  const pasting = from === '-' && isatty(0) && flags.answer === undefined;
  const typed =
    pasting || flags.answer !== undefined
      ? await readInput(flags.answer ?? '-', pasting ? 'the answer (or nothing, to ask the reference)' : 'the answer')
      : undefined;
  return {
    input,
    inputName: from === '-' ? 'The input' : from,
    answer: pasting && typed?.length === 0 ? undefined : typed,
  };
}
