import { ReefError } from '@reef/core/errors';
import { type Extent, GUESS_MARK } from '@reef/input/description';
import { readSource } from '@reef/languages/source-file';
import type { Problem } from '@reef/problem/problem';
import type { Session } from '../judge/session.ts';
import { DescriptionProcess } from './description-process.ts';
import type { DescriptionTasks, TaskName } from './description-tasks.ts';
import { describeRecipe, type InputSource, type Recipe, type Smaller } from './input-source.ts';

/** Inputs from a problem's input.ts. */
export class DescribedInputs implements InputSource {
  readonly canValidate = true;
  generatorNames: string[] = [];
  largestAllowed?: Extent;
  /** Whether it is as `reef describe` wrote it, with bounds that nobody has checked. */
  hasGuesses = false;
  private readonly process: DescriptionProcess;
  private readonly name: string;
  /** A description that cannot tell its largest size can still validate. */
  private largest: number | ReefError = 0;

  static async load(session: Session, problem: Problem, path: string): Promise<DescribedInputs> {
    const inputs = new DescribedInputs(
      await DescriptionProcess.start(session, problem, path),
      session.context.show(path),
    );
    inputs.generatorNames = await inputs.call('generatorNames', []);
    inputs.largest = await inputs
      .call('largestSize', [])
      .catch((error) => (error instanceof ReefError ? error : Promise.reject(error)));
    if (!(inputs.largest instanceof ReefError))
      inputs.largestAllowed = (await inputs.call('largestAllowed', [])) ?? undefined;
    inputs.hasGuesses = (await readSource(path)).includes(`/* ${GUESS_MARK} */`);
    return inputs;
  }

  private constructor(process: DescriptionProcess, name: string) {
    this.process = process;
    this.name = name;
  }

  get largestSize(): number {
    if (this.largest instanceof ReefError) throw this.largest;
    // JSON has no infinity.
    return this.largest ?? Number.POSITIVE_INFINITY;
  }

  generate(recipe: Recipe): Promise<string> {
    return this.call('generate', [recipe], `${describeRecipe(recipe)} failed: `);
  }

  whyInvalid(text: string): Promise<string | undefined> {
    return this.call('whyInvalid', [text]);
  }

  async *smallerThan(text: string, from: number, stopped: () => boolean): AsyncGenerator<Smaller> {
    await this.call('startShrinking', [text, from]);
    while (!stopped()) {
      const batch = await this.call('nextSmaller', [], 'a shrink step failed: ');
      if (batch.length === 0) return;
      yield* batch;
    }
  }

  /** Does one of the `DescriptionTasks`. `doing` goes into the message if that fails. */
  call<Name extends TaskName>(task: Name, args: Parameters<DescriptionTasks[Name]>, doing = '') {
    return this.process.ask({ task, args }, `${this.name}: ${doing}`) as Promise<ReturnType<DescriptionTasks[Name]>>;
  }

  close(): void {
    this.process.close();
  }
}
