import { ReefError } from '@reef/core/errors';
import { isFile } from '@reef/core/paths';
import { filesOfCase } from '@reef/problem/case-spec';
import { readCleanBytes } from '@reef/problem/clean-text';
import { loadPlace } from '@reef/problem/load';
import { locateProblems } from '@reef/problem/locate';
import type { ValidateDocument } from '@reef/results/validate-document';
import { Answers } from '../cases/answers.ts';
import { inputText } from '../inputs/input-text.ts';
import { Inputs } from '../inputs/inputs.ts';
import { chooseCases } from '../judge/plan.ts';
import { Session } from '../judge/session.ts';
import type { Operation } from '../operation.ts';
import type { CallOptions, Selection } from '../options.ts';

export interface ValidateOptions extends CallOptions, Pick<Selection, 'inputs' | 'casesFolder'> {
  /** Ids or folders. A file among them counts as one of `inputs`. */
  problems: string[];
}

/** Checks inputs against their problem's description and validators. */
export async function validate(operation: Operation, options: ValidateOptions): Promise<ValidateDocument> {
  const { context, workspaces } = operation;
  const { problems: words, casesFolder } = options;
  const isInput = (word: string) => isFile(context.resolve(word));
  const files = [...words.filter(isInput), ...(options.inputs ?? [])];
  const places = locateProblems(
    context,
    words.filter((word) => !isInput(word)),
  );
  if ((files.length > 0 || casesFolder) && places.length > 1)
    throw new ReefError('Name the one problem that these inputs belong to.');
  const session = await Session.open(operation);
  const inputs: ValidateDocument['inputs'] = [];
  for (const place of places) {
    const problem = await loadPlace(workspaces, place);
    const source = await Inputs.open(session, problem);
    if (!source.canValidate) {
      operation.warn(`${problem.id} has no input.ts and no validator, so its inputs were not checked.`);
      continue;
    }
    const answers = new Answers(session, problem);
    for (const spec of chooseCases(problem, { casesFolder, inputs: files.length > 0 ? files : undefined }).cases) {
      const message = await source.whyInvalid(inputText(readCleanBytes(await answers.inputPathOf(spec))), spec.rules);
      const [path = spec.name] = filesOfCase(spec);
      inputs.push({
        problem: problem.id,
        file: files.includes(spec.name) ? spec.name : context.show(path),
        valid: message === undefined,
        message,
      });
      await operation.checkpoint();
    }
    source.close();
  }
  if (inputs.length === 0) throw new ReefError('Nothing could be validated. Describe the input in input.ts.');
  return { version: 1, ok: inputs.every(({ valid }) => valid), inputs };
}
