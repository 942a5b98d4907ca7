import { ReefError } from '@reef/core/errors';
import { isFile, shownPath } from '@reef/core/paths';
import { counted } from '@reef/core/units';
import { Inputs } from '@reef/harness/inputs/inputs';
import { Answers } from '@reef/harness/judge/answers';
import { chooseCases } from '@reef/harness/judge/plan';
import { Session } from '@reef/harness/judge/session';
import { filesOfCase } from '@reef/problem/case-spec';
import { readCleanBytes } from '@reef/problem/clean-text';
import { loadPlace } from '@reef/problem/load';
import { locateProblems } from '@reef/problem/locate';
import type { Command } from 'commander';
import { examples, repeated } from './flags.ts';
import { printJson, say, warn } from './output.ts';

interface ValidateFlags {
  input?: string[];
  cases?: string;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('[PROBLEM...]', 'ids or folders, and any input files to check instead of the stored cases')
    .option('--input <FILE>', 'check this file instead of the stored cases; repeats', repeated)
    .option('--cases <DIR>', 'check these cases instead of the stored ones')
    .option('--json', 'print the results as JSON')
    .addHelpText('after', examples('reef validate', 'reef validate 21609 big.in'))
    .action(validate);
}

async function validate(words: string[], flags: ValidateFlags): Promise<void> {
  const files = [...words.filter(isFile), ...(flags.input ?? [])];
  const places = locateProblems(words.filter((word) => !isFile(word)));
  if ((files.length > 0 || flags.cases) && places.length > 1)
    throw new ReefError('Name the one problem that these inputs belong to.');
  const session = await Session.open();
  const inputs: { problem: string; file: string; valid: boolean; message?: string }[] = [];
  for (const place of places) {
    const problem = await loadPlace(place);
    const source = await Inputs.open(session, problem);
    if (!source.canValidate) {
      warn(`${problem.id} has no input.ts and no validator, so its inputs were not checked.`);
      continue;
    }
    const answers = new Answers(session, problem);
    for (const spec of chooseCases(problem, { cases: flags.cases, input: files.length > 0 ? files : undefined })
      .cases) {
      const message = await source.whyInvalid(readCleanBytes(await answers.inputPathOf(spec)).toString(), spec.rules);
      const [path = spec.name] = filesOfCase(spec);
      inputs.push({
        problem: problem.id,
        file: files.includes(spec.name) ? spec.name : shownPath(path),
        valid: message === undefined,
        message,
      });
      // Lets Ctrl-C through.
      await new Promise(setImmediate);
    }
  }
  if (inputs.length === 0) throw new ReefError('Nothing could be validated. Describe the input in input.ts.');
  const invalid = inputs.filter(({ valid }) => !valid);
  process.exitCode = invalid.length > 0 ? 1 : 0;
  if (flags.json) return printJson({ version: 1, ok: invalid.length === 0, inputs });
  say(
    ...invalid.map(({ file, message }) => `${file}: ${message}`),
    `${inputs.length - invalid.length} of ${counted(inputs.length, 'input')} valid.`,
  );
}
