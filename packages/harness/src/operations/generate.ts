import { ReefError } from '@reef/core/errors';
import { loadOneProblem } from '@reef/problem/locate';
import { withOverrides } from '@reef/problem/overrides';
import { folderToSaveIn } from '@reef/problem/problem';
import { checkCaseName, type NewCase, storeCase } from '@reef/problem/store-case';
import { DEFAULTS } from '../defaults.ts';
import { inputBytes } from '../inputs/input-text.ts';
import { Inputs } from '../inputs/inputs.ts';
import { Reference } from '../judge/reference.ts';
import { Session } from '../judge/session.ts';
import type { Operation } from '../operation.ts';
import type { CallOptions } from '../options.ts';

export interface GenerateOptions extends CallOptions {
  problem?: string;
  generator?: string;
  function?: string;
  size?: number | 'max';
  /** The first of `count` consecutive seeds. */
  seed: number;
  count: number;
  save?: boolean;
  /** The name to save under. It implies `save`. */
  name?: string;
  /** Gets each input that is not saved, and resolves to whether more are wanted. */
  onInput(input: Buffer): Promise<boolean>;
}

/** Generates inputs. Returns the problem's generators, and the files of the cases that it saved. */
export async function generate(
  operation: Operation,
  options: GenerateOptions,
): Promise<{ generators: string[]; saved: string[] }> {
  if (options.name !== undefined) checkCaseName(options.name);
  const { problem } = withOverrides(await loadOneProblem(operation.workspaces, options.problem), {
    function: options.function,
  });
  const session = await Session.open(operation, problem.workspace);
  const inputs = await Inputs.open(session, problem);
  const generator = await inputs.chooseOrLearn(options.generator);
  const generators = inputs.generatorNames;
  if (options.count === 0) return { generators, saved: [] };
  const size = sizeFor(operation, inputs, generator, options.size);
  const saving = options.save || options.name !== undefined;
  if (saving) folderToSaveIn(problem);
  const reference = saving ? await Reference.forAnswers(session, problem) : undefined;
  const cases: NewCase[] = [];
  for (let seed = options.seed; seed < options.seed + options.count; seed++) {
    const input = inputBytes(await inputs.generateValid({ generator, seed, size }));
    await operation.checkpoint();
    if (!saving && !(await options.onInput(input))) break;
    if (!saving) continue;
    cases.push({
      name:
        options.name ??
        [generator.replace(/[^\p{L}\p{N}]+/gu, '-'), size, seed].filter((part) => part !== undefined).join('-'),
      input,
      answer: await reference?.answerToKeep(input),
    });
  }
  // Only now, so that a failure on any seed leaves nothing behind.
  return { generators, saved: cases.map((generated) => operation.context.show(storeCase(problem, generated))) };
}

function sizeFor(
  operation: Operation,
  inputs: Inputs,
  generator: string,
  wanted: GenerateOptions['size'],
): number | undefined {
  if (inputs.isProgram(generator)) {
    if (wanted === 'max')
      throw new ReefError(`"${generator}" is a program, so its largest size is not known. Give --size a number.`);
    return wanted;
  }
  const largest = inputs.largestSize as number;
  if (typeof wanted === 'number' && wanted > largest)
    operation.warn(`The largest size is ${largest}, so that is used.`);
  return wanted === 'max' ? largest : Math.min(wanted ?? DEFAULTS.generatedSize, largest);
}
