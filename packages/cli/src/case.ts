import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isatty } from 'node:tty';
import { ReefError } from '@reef/core/errors';
import { isFile, shownPath, stemOf } from '@reef/core/paths';
import { preview } from '@reef/core/shorten';
import { Inputs } from '@reef/harness/inputs/inputs';
import { Reference } from '@reef/harness/judge/reference';
import { Session } from '@reef/harness/judge/session';
import { isStarter, STARTER } from '@reef/problem/cases';
import { loadOneProblem } from '@reef/problem/locate';
import { safeFileName } from '@reef/problem/names';
import { folderToSaveIn } from '@reef/problem/problem';
import { checkCaseName, isCaseNameTaken, storeCase } from '@reef/problem/store-case';
import type { Command } from 'commander';
import { examples } from './flags.ts';
import { say } from './output.ts';
import { readInput } from './read-input.ts';

interface CaseFlags {
  name?: string;
  input?: string;
  answer?: string;
  validate: boolean;
}

export function define(command: Command): void {
  command
    .argument('[PROBLEM]', 'an id or a folder (default: the problem you are in)')
    .option('--name <NAME>', 'what it tests (default: the next free number)')
    .option('--input <FILE>', 'the input (default: standard input, piped or pasted)')
    .option('--answer <FILE>', 'the answer, or "-" for standard input (default: what the reference prints)')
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

async function addCase(word: string | undefined, flags: CaseFlags): Promise<void> {
  const problem = await loadOneProblem(word);
  const isLoose = problem.looseFile !== undefined && dirname(problem.looseFile) === problem.saveTo;
  const name = chooseName(
    folderToSaveIn(problem),
    flags.name,
    isLoose ? `${safeFileName(stemOf(problem.looseFile as string))}-` : '',
  );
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
  const given = pasting && typed?.length === 0 ? undefined : typed;
  const session = await Session.open(problem.workspace);
  const fault = flags.validate ? await (await Inputs.open(session, problem)).whyInvalid(input.toString()) : undefined;
  if (fault !== undefined)
    throw new ReefError(
      `${from === '-' ? 'The input' : from} is not valid: ${fault}\nNothing was stored. --no-validate stores it anyway.`,
    );
  const computed = given ? undefined : await (await Reference.forAnswers(session, problem))?.answer(input);
  say(`Saved ${shownPath(storeCase(problem.folder, { name, input, answer: given ?? computed }))}`);
  if (computed) say('The reference answered:', preview(computed, 10));
  removeStarter(problem.folder);
}

function chooseName(folder: string, wanted: string | undefined, prefix: string): string {
  if (wanted === undefined) {
    let number = 1;
    while (isCaseNameTaken(folder, prefix + number)) number++;
    return prefix + number;
  }
  checkCaseName(wanted);
  if (isCaseNameTaken(folder, wanted))
    throw new ReefError(`There is a case named "${wanted}" already. Choose another name.`);
  return wanted;
}

function removeStarter(folder: string): void {
  const [inputPath, answerPath] = ['in', 'out'].map((ending) => join(folder, 'cases', `${STARTER.name}.${ending}`));
  if (!isFile(inputPath) || !isFile(answerPath) || !isStarter({ name: STARTER.name, inputPath, answerPath })) return;
  for (const path of [inputPath, answerPath]) rmSync(path);
  say(`Removed the example case ${STARTER.name}.`);
}
