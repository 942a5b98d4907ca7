import { ReefError } from '@reef/core/errors';
import { EXIT } from '@reef/core/exit-status';
import { isFile } from '@reef/core/paths';
import { filesOfCase, isPlanned } from '@reef/problem/case-spec';
import { loadPlace } from '@reef/problem/load';
import { locateProblems } from '@reef/problem/locate';
import { validateExitCode } from '@reef/results/exit-codes';
import type { Refusal, ValidateDocument } from '@reef/results/validate-document';
import { Answers } from '../cases/answers.ts';
import { tryInvalidInputs, tryWrongOutputs } from '../cases/refusals.ts';
import { refusalOfCase } from '../cases/validate-case.ts';
import { Inputs } from '../inputs/inputs.ts';
import { chooseCases } from '../judge/plan.ts';
import { Session } from '../judge/session.ts';
import type { Operation } from '../operation.ts';
import type { CallOptions, Selection } from '../options.ts';

export interface ValidateOptions extends CallOptions, Pick<Selection, 'inputs' | 'casesFolder'> {
  /** Ids or folders. A file among them counts as one of `inputs`. */
  problems: string[];
}

/** Checks inputs against their problem's description and validators, and tests those and the checker. */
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
  const refusals: Refusal[] = [];
  for (const place of places) {
    const problem = await loadPlace(workspaces, place);
    const source = await Inputs.open(session, problem);
    const answers = new Answers(session, problem);
    if (files.length === 0 && !casesFolder)
      refusals.push(
        ...(await tryInvalidInputs(problem, source)),
        ...(await tryWrongOutputs(session, problem, answers)),
      );
    if (!source.canValidate) {
      operation.warn(`${problem.id} has no input.ts and no validator, so its inputs were not checked.`);
      continue;
    }
    for (const spec of chooseCases(problem, { casesFolder, inputs: files.length > 0 ? files : undefined }).cases) {
      const message = (await refusalOfCase(problem, source, spec, await answers.inputPathOf(spec)))?.why;
      const [path = spec.name] = filesOfCase(spec);
      inputs.push({
        problem: problem.id,
        file: files.includes(spec.name) ? spec.name : context.show(path),
        case: isPlanned(spec) ? spec.name : undefined,
        valid: message === undefined,
        message,
      });
      await operation.checkpoint();
    }
    source.close();
  }
  if (inputs.length + refusals.length === 0)
    throw new ReefError('Nothing could be validated. Describe the input in input.ts.');
  const found = { inputs, refusals: refusals.length > 0 ? refusals : undefined };
  return { version: 1, ok: validateExitCode(found) === EXIT.ok, ...found };
}
