import { join } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { isFile } from '@reef/core/paths';
import { counted } from '@reef/core/units';
import { writeAtomically } from '@reef/core/write-file';
import { sourceOf } from '@reef/input/inference/format-description';
import { readSource } from '@reef/languages/source-file';
import { withHelpersBeside } from '@reef/problem/formats/loose-helpers';
import { loadOneProblem } from '@reef/problem/locate';
import { withOverrides } from '@reef/problem/overrides';
import { folderToSaveIn, type Problem } from '@reef/problem/problem';
import { noFormatText } from '@reef/results/search-reasons';
import { learnFormat } from '../inputs/learn-format.ts';
import { ProgramInputs } from '../inputs/program-inputs.ts';
import { Session } from '../judge/session.ts';
import type { Operation } from '../operation.ts';
import type { CallOptions } from '../options.ts';

export interface DescribeOptions extends CallOptions {
  problem?: string;
  validator?: string;
  save?: boolean;
}

/** Gives the source of an input.ts for the format that Reef learns, and the file that it was saved to. */
export async function describe(
  operation: Operation,
  options: DescribeOptions,
): Promise<{ source: string; file?: string }> {
  const { context } = operation;
  const { problem: named } = withOverrides(await loadOneProblem(operation.workspaces, options.problem), options);
  const problem = named.looseFile ? withHelpersBeside(named, named.looseFile) : named;
  const path = problem.descriptionPath ?? (options.save ? join(folderToSaveIn(problem), 'input.ts') : undefined);
  if (options.save && path !== undefined && isFile(path))
    throw new ReefError(`${context.show(path)} is there already, and Reef does not replace it. Move it away first.`);
  if (problem.descriptionPath !== undefined) {
    operation.warn(
      `${problem.id} has its description in ${context.show(problem.descriptionPath)}, so Reef prints that file.`,
    );
    return { source: await readSource(problem.descriptionPath) };
  }
  const source = await learnSource(operation, problem);
  if (path === undefined) return { source };
  writeAtomically(path, source);
  return { source, file: context.show(path) };
}

async function learnSource(operation: Operation, problem: Problem): Promise<string> {
  if (problem.settings.function !== undefined)
    throw new ReefError(`Reef cannot learn a function's arguments, so write the input.ts of ${problem.id} yourself.`);
  const session = await Session.open(operation, problem.workspace);
  const programs = new ProgramInputs(session, problem);
  const learning = await learnFormat(session, problem, programs).finally(() => programs.close());
  if ('reason' in learning) throw new ReefError(`${problem.id} cannot be described. ${noFormatText(learning.reason)}`);
  const samples = counted(learning.sampleCount, 'input');
  if (!learning.isAccepted)
    operation.warn('The validator refuses the inputs of this description. Add the rule that it misses.');
  return sourceOf(learning.format, [
    learning.safe ? `Reef inferred this from ${samples}.` : `Reef learnt this from the validator and ${samples}.`,
    'Correct each guessed bound from the statement, and remove any guarantee that the statement does not give.',
  ]);
}
