import { ReefError } from '@reef/core/errors';
import { shownPath } from '@reef/core/paths';
import { Inputs } from '@reef/harness/inputs/inputs';
import { Reference } from '@reef/harness/judge/reference';
import { Session } from '@reef/harness/judge/session';
import { loadOneProblem } from '@reef/problem/locate';
import { folderToSaveIn } from '@reef/problem/problem';
import { checkCaseName, type NewCase, storeCase } from '@reef/problem/store-case';
import type { Command } from 'commander';
import { examples, sizeOrMax, wholeNumber } from './flags.ts';
import { say, warn } from './output.ts';

interface GenFlags {
  generator?: string;
  size?: number | 'max';
  seed: number;
  count: number;
  save?: boolean;
  name?: string;
  list?: boolean;
}

const DEFAULT_SIZE = 5;

export function define(command: Command): void {
  command
    .argument('[PROBLEM]', 'an id or a folder (default: the problem you are in)')
    .option('--generator <NAME>', 'which generator (default: the first)')
    .option('--size <N>', `how large, or "max" (default: ${DEFAULT_SIZE})`, sizeOrMax)
    .option('--seed <N>', 'the first seed', wholeNumber(0), 1)
    .option('--count <N>', 'how many inputs, from consecutive seeds', wholeNumber(1, 100_000), 1)
    .option('--save', "store them as cases, with the reference's answers")
    .option('--name <NAME>', 'the name to store under (implies --save)')
    .option('--list', 'list the generators')
    .addHelpText('after', examples('reef gen 21609 --size 4 --seed 7', 'reef gen 21609 --size max --count 3 --save'))
    .action(gen);
}

async function gen(word: string | undefined, flags: GenFlags): Promise<void> {
  if (flags.name !== undefined) checkCaseName(flags.name);
  const problem = await loadOneProblem(word);
  const session = await Session.open(problem.workspace);
  const inputs = await Inputs.open(session, problem);
  const generator = inputs.chooseGenerator(flags.generator);
  if (flags.list) return say(...inputs.generatorNames);
  const size = sizeFor(inputs, generator, flags.size);
  const saving = flags.save || flags.name !== undefined;
  if (saving) folderToSaveIn(problem);
  const reference = saving ? await Reference.forAnswers(session, problem) : undefined;
  const cases: NewCase[] = [];
  for (let seed = flags.seed; seed < flags.seed + flags.count; seed++) {
    const input = await inputs.generateValid({ generator, seed, size });
    // Lets Ctrl-C through.
    await new Promise(setImmediate);
    if (!saving && (await new Promise((written) => process.stdout.write(input, written)))) return;
    if (!saving) continue;
    cases.push({
      name:
        flags.name ??
        [generator.replace(/[^\p{L}\p{N}]+/gu, '-'), size, seed].filter((part) => part !== undefined).join('-'),
      input,
      answer: await reference?.answer(input),
    });
  }
  // Only now, so that a failure on any seed leaves nothing behind.
  for (const generated of cases) say(`Saved ${shownPath(storeCase(problem.folder, generated))}`);
}

function sizeFor(inputs: Inputs, generator: string, wanted: GenFlags['size']): number | undefined {
  if (inputs.isProgram(generator)) {
    if (wanted === 'max')
      throw new ReefError(`"${generator}" is a program, so its largest size is not known. Give --size a number.`);
    return wanted;
  }
  const largest = inputs.largestSize as number;
  if (typeof wanted === 'number' && wanted > largest) warn(`The largest size is ${largest}, so that is used.`);
  return wanted === 'max' ? largest : Math.min(wanted ?? DEFAULT_SIZE, largest);
}
