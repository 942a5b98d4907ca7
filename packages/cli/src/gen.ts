import { DEFAULTS } from '@reef/harness/defaults';
import type { GenerateOptions } from '@reef/harness/operations/generate';
import type { Command } from 'commander';
import { examples, FUNCTION_HELP, functionName, sizeOrMax, wholeNumber } from './flags.ts';
import { say } from './output.ts';
import { perform } from './perform.ts';
import { ProgressView } from './progress.ts';

interface GenFlags extends Omit<GenerateOptions, 'problem' | 'onInput'> {
  list?: boolean;
}

export function define(command: Command): void {
  command
    .argument('[PROBLEM]', 'an id or a folder (default: the problem you are in)')
    .option('--generator <NAME>', 'which generator, or "reef" for the one that Reef makes itself (default: the first)')
    .option('--size <N>', `how large, or "max" (default: ${DEFAULTS.generatedSize})`, sizeOrMax)
    .option('--seed <N>', 'the first seed', wholeNumber(0), 1)
    .option('--count <N>', 'how many inputs, from consecutive seeds', wholeNumber(1, 100_000), 1)
    .option('--save', "store them as cases, with the reference's answers")
    .option('--name <NAME>', 'the name to store under (implies --save)')
    .option('--function <NAME>', FUNCTION_HELP, functionName)
    .option('--list', 'list the generators')
    .addHelpText('after', examples('reef gen 21609 --size 4 --seed 7', 'reef gen 21609 --size max --count 3 --save'))
    .action(gen);
}

async function gen(problem: string | undefined, { list, ...rest }: GenFlags): Promise<void> {
  const onInput = (input: Buffer) =>
    new Promise<boolean>((resolve) => process.stdout.write(input, (error) => resolve(!error)));
  const options = { ...rest, count: list ? 0 : rest.count, problem, onInput, onEvent: new ProgressView().onEvent };
  const { generators, saved } = await perform((engine, signal) => engine.generate({ ...options, signal }));
  for (const line of list ? generators : saved.map((file) => `Saved ${file}`)) say(line);
}
