import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { isFile } from '@reef/core/paths';
import { isStarter, STARTER } from '@reef/problem/cases';
import { loadOneProblem } from '@reef/problem/locate';
import { withOverrides } from '@reef/problem/overrides';
import type { Problem } from '@reef/problem/problem';
import { checkCaseName, isCaseNameTaken, storeCase } from '@reef/problem/store-case';
import { inputText } from '../inputs/input-text.ts';
import { Inputs } from '../inputs/inputs.ts';
import { Reference } from '../judge/reference.ts';
import { Session } from '../judge/session.ts';
import type { Operation } from '../operation.ts';
import type { CallOptions } from '../options.ts';

export interface AddCaseOptions extends CallOptions {
  problem?: string;
  /** By default, the next free number. */
  name?: string;
  function?: string;
  validate: boolean;
  /** Is asked once the problem and the name are known to be good. With no answer, the reference computes one. */
  readCase(): Promise<{ input: Buffer; inputName: string; answer?: Buffer }>;
}

export interface AddedCase {
  file: string;
  /** Set if the reference computed the answer. */
  computedAnswer?: Buffer;
  /** The name of the example case that the new one has replaced. */
  removedExample?: string;
}

/** Stores one case. */
export async function addCase(operation: Operation, options: AddCaseOptions): Promise<AddedCase> {
  const { problem } = withOverrides(await loadOneProblem(operation.workspaces, options.problem), {
    function: options.function,
  });
  const name = chooseName(problem, options.name);

  const { input, inputName, answer } = await options.readCase();
  const session = await Session.open(operation, problem.workspace);
  const fault = options.validate ? await (await Inputs.open(session, problem)).whyInvalid(inputText(input)) : undefined;
  if (fault !== undefined)
    throw new ReefError(`${inputName} is not valid: ${fault}\nNothing was stored. --no-validate stores it anyway.`);
  const computedAnswer = answer ? undefined : await (await Reference.forAnswers(session, problem))?.answerToKeep(input);
  const path = storeCase(problem, { name, input, answer: answer ?? computedAnswer });
  return { file: operation.context.show(path), computedAnswer, removedExample: removeStarter(problem.folder) };
}

function chooseName(problem: Problem, wanted: string | undefined): string {
  if (wanted === undefined) {
    let number = 1;
    while (isCaseNameTaken(problem, String(number))) number++;
    return String(number);
  }
  checkCaseName(wanted);
  if (isCaseNameTaken(problem, wanted))
    throw new ReefError(`There is a case named "${wanted}" already. Choose another name.`);
  return wanted;
}

function removeStarter(folder: string): string | undefined {
  const [inputPath, answerPath] = ['in', 'out'].map((ending) => join(folder, 'cases', `${STARTER.name}.${ending}`));
  if (!isFile(inputPath) || !isFile(answerPath) || !isStarter({ name: STARTER.name, inputPath, answerPath }))
    return undefined;
  for (const path of [inputPath, answerPath]) rmSync(path);
  return STARTER.name;
}
