import { counted } from '@reef/core/units';
import { answersExitCode } from '@reef/results/exit-codes';
import type { Command } from 'commander';
import { examples, repeated } from './flags.ts';
import { printJson, say } from './output.ts';
import { perform } from './perform.ts';
import { ProgressView } from './progress.ts';

interface AnswersFlags {
  case?: string[];
  save?: boolean;
  json?: boolean;
}

const STATUS_TEXTS = { differs: 'would change', saved: 'was written', kept: 'is a sample that the reference fails' };

export function define(command: Command): void {
  command
    .argument('[PROBLEM]', 'an id or a folder')
    .option(
      '--case <NAME>',
      'only this case, or those that fit a pattern with * and ?; can be given several times',
      repeated,
    )
    .option('--save', 'replace the answers that differ, except those of samples')
    .option('--json', 'print the results as JSON')
    .addHelpText('after', examples('reef answers 21609', 'reef answers 21609 --save'))
    .action(answers);
}

async function answers(problem: string | undefined, flags: AnswersFlags): Promise<void> {
  const options = { problem, cases: flags.case, save: flags.save, onEvent: new ProgressView().onEvent };
  const document = await perform((engine, signal) => engine.recomputeAnswers({ ...options, signal }));
  process.exitCode = answersExitCode(document);
  if (flags.json) return printJson(document);
  const { changes, answered } = document;
  const advice = changes.some(({ status }) => status === 'differs') ? ' Pass --save to write the others.' : '';
  say(
    ...changes.map(({ file, status, message }) => `${file} ${STATUS_TEXTS[status]}: ${message}`),
    `${answered - changes.length} of ${counted(answered, 'stored case')} had the reference's answer.${advice}`,
  );
}
