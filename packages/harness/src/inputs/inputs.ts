import { messageOf, ReefError } from '@reef/core/errors';
import { suggestion } from '@reef/core/suggest';
import type { Description } from '@reef/input/description';
import { inferArgumentsCheck } from '@reef/input/inference/infer-arguments';
import { inferDescription } from '@reef/input/inference/infer-description';
import { parseArguments } from '@reef/input/json-values';
import type { CaseRules } from '@reef/problem/case-spec';
import type { Problem } from '@reef/problem/problem';
import type { Session } from '../judge/session.ts';
import { DescribedInputs } from './described-inputs.ts';
import { DescriptionTasks } from './description-tasks.ts';
import type { InputSource, Recipe, Smaller } from './input-source.ts';
import { describeRecipe } from './input-source.ts';
import { ProgramInputs } from './program-inputs.ts';
/** A problem's valid inputs: its description and its programs as one source. What is valid must pass both. */
export class Inputs implements InputSource {
  readonly described?: DescribedInputs;
  private readonly problem: Problem;
  private readonly programs: ProgramInputs;
  private inferred?: Description<unknown>;

  static async open(session: Session, problem: Problem): Promise<Inputs> {
    const path = problem.descriptionPath;
    const described = path === undefined ? undefined : await DescribedInputs.load(session, problem, path);
    return new Inputs(problem, new ProgramInputs(session, problem), described);
  }

  private constructor(problem: Problem, programs: ProgramInputs, described?: DescribedInputs) {
    this.problem = problem;
    this.programs = programs;
    this.described = described;
  }

  get generatorNames(): string[] {
    return [...new Set([...(this.described?.generatorNames ?? []), ...this.programs.generatorNames])];
  }

  /** Unknown without a description. */
  get largestSize(): number | undefined {
    return this.described?.largestSize;
  }

  get canValidate(): boolean {
    return (this.described ?? this.inferred) !== undefined || this.programs.canValidate;
  }

  /** The generator that a flag names, or else the first. */
  chooseGenerator(name?: string): string {
    const names = this.generatorNames;
    const advice = this.problem.looseFile
      ? 'Name a program with --generator FILE'
      : 'Describe them in input.ts, or put programs in generators/';
    if (names.length === 0) throw new ReefError(`${this.problem.id} cannot generate inputs. ${advice}.`);
    if (name === undefined || names.includes(name)) return name ?? names[0];
    throw new ReefError(`${this.problem.id} has no generator "${name}".${suggestion(name, names)}`);
  }

  isProgram(generator: string): boolean {
    return this.programs.generatorNames.includes(generator);
  }

  prepare(generators: string[]): Promise<void> {
    return this.programs.prepare(generators);
  }

  /** What its source makes of the recipe. Building a validator takes seconds, so none has been asked. */
  async generate(recipe: Recipe): Promise<string> {
    return (this.isProgram(recipe.generator) ? this.programs : (this.described as DescribedInputs)).generate(recipe);
  }

  async generateValid(recipe: Recipe): Promise<string> {
    const text = await this.generate(recipe);
    await this.requireValid(recipe, text);
    return text;
  }

  async requireValid(recipe: Recipe, text: string): Promise<void> {
    const fault = await (this.isProgram(recipe.generator) ? this : this.programs).whyInvalid(text);
    if (fault === undefined) return;
    const path =
      this.problem.generators.find(({ name }) => name === recipe.generator)?.path ?? this.problem.descriptionPath;
    throw new ReefError(
      `${this.problem.workspace.context.show(path as string)}: ${describeRecipe(recipe)} made an invalid input: ${fault}`,
    );
  }

  async whyInvalid(text: string, rules?: CaseRules): Promise<string | undefined> {
    try {
      if (this.problem.settings.function) parseArguments(text);
    } catch (error) {
      return messageOf(error);
    }
    const description = this.described ?? (this.inferred && new DescriptionTasks(this.inferred));
    return (await description?.whyInvalid(text)) ?? this.programs.whyInvalid(text, rules);
  }

  async *smallerThan(text: string, from: number, stopped: () => boolean): AsyncGenerator<Smaller> {
    const steps = this.described?.smallerThan(text, from, stopped) ?? this.inferred?.smallerThan(text, from);
    if (steps === undefined) return yield* this.programs.smallerThan(text, from, stopped);
    for await (const smaller of steps) {
      if (stopped()) return;
      if ((await this.programs.whyInvalid(smaller.text)) === undefined) yield smaller;
    }
  }

  /** Where nothing says what is valid, takes what the samples have in common for it. Returns whether that worked. */
  inferValidity(samples: string[]): boolean {
    if (this.problem.settings.function) this.programs.inferredCheck = inferArgumentsCheck(samples);
    else this.inferred = inferDescription(samples);
    return this.canValidate;
  }

  close(): void {
    this.described?.close();
    this.programs.close();
  }
}
