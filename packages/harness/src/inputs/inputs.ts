import { messageOf, ReefError } from '@reef/core/errors';
import { suggestion } from '@reef/core/suggest';
import type { Description } from '@reef/input/description';
import { inferArgumentsCheck } from '@reef/input/inference/infer-arguments';
import { inferDescription } from '@reef/input/inference/infer-description';
import { parseArguments } from '@reef/input/json-values';
import type { CaseRules } from '@reef/problem/case-spec';
import { readCleanBytes } from '@reef/problem/clean-text';
import type { Problem } from '@reef/problem/problem';
import { type NoFormatReason, noFormatText } from '@reef/results/search-reasons';
import type { Validity } from '@reef/results/stress-document';
import type { Session } from '../judge/session.ts';
import { DescribedInputs } from './described-inputs.ts';
import { DescriptionTasks } from './description-tasks.ts';
import type { InputSource, Recipe, Smaller } from './input-source.ts';
import { describeRecipe, OWN_GENERATOR } from './input-source.ts';
import { inputText } from './input-text.ts';
import type { OwnInputs } from './own-inputs.ts';
import { ProgramInputs } from './program-inputs.ts';
import type { Validators } from './validators.ts';

/**
 * A problem's valid inputs, as one source: those of its description, of its programs, and Reef's own. What is valid
 * must pass the description and the validators.
 */
export class Inputs implements InputSource {
  readonly described?: DescribedInputs;
  /** Set by `learn`, as is `whyNoFormat` where that fails. */
  own?: OwnInputs;
  whyNoFormat?: NoFormatReason;
  private readonly session: Session;
  private readonly problem: Problem;
  private readonly programs: ProgramInputs;
  private inferred?: Description<unknown>;

  static async open(session: Session, problem: Problem): Promise<Inputs> {
    const path = problem.descriptionPath;
    const described = path === undefined ? undefined : await DescribedInputs.load(session, problem, path);
    return new Inputs(session, problem, described);
  }

  private constructor(session: Session, problem: Problem, described?: DescribedInputs) {
    this.session = session;
    this.problem = problem;
    this.programs = new ProgramInputs(session, problem);
    this.described = described;
  }

  get generatorNames(): string[] {
    const own = this.own ? [OWN_GENERATOR] : [];
    return [...new Set([...(this.described?.generatorNames ?? []), ...this.programs.generatorNames, ...own])];
  }

  /** Unknown where only programs make inputs. */
  get largestSize(): number | undefined {
    return (this.described ?? this.own)?.largestSize;
  }

  get canValidate(): boolean {
    return (this.described ?? this.own ?? this.inferred) !== undefined || this.programs.canValidate;
  }

  get validators(): Validators {
    return this.programs.validators;
  }

  get validity(): Validity {
    return validityOf(this.problem);
  }

  /**
   * Adds Reef's own generator, where the format can be learnt: with a validator or, if `fromSamples`, with no generator
   * either. A generator alone does not say what else is valid. `given` is a further input that the user says is valid.
   */
  async learn({ fromSamples, given }: { fromSamples: boolean; given?: string }): Promise<void> {
    const { problem, programs, session } = this;
    const { function: called, noInput } = problem.settings;
    if (this.described || called !== undefined || noInput || this.isProgram(OWN_GENERATOR)) return;
    if (problem.validators.length === 0 && (!fromSamples || problem.generators.length > 0)) return;
    const [{ learnFormat }, { OwnInputs }] = await Promise.all([
      import('./learn-format.ts'),
      import('./own-inputs.ts'),
    ]);
    const learning = await learnFormat(session, problem, programs, given);
    if ('reason' in learning) this.whyNoFormat = learning.reason;
    else this.own = new OwnInputs(learning, programs.validators, session.operation.signal);
  }

  /** The generator that a flag names, or else the first. Reef's own is only made if it is named, or there is no other. */
  async chooseOrLearn(name?: string): Promise<string> {
    if (name === OWN_GENERATOR || this.generatorNames.length === 0) await this.learn({ fromSamples: true });
    return this.chooseGenerator(name);
  }

  /** The generator that a flag names, or else the first. */
  chooseGenerator(name?: string): string {
    const names = this.generatorNames;
    const advice = this.problem.looseFile
      ? 'Name a program with --generator FILE'
      : 'Describe them in input.ts, or put programs in generators/';
    const why = this.whyNoFormat ? ` ${noFormatText(this.whyNoFormat)}` : '';
    if (names.length === 0) throw new ReefError(`${this.problem.id} cannot generate inputs.${why} ${advice}.`);
    if (name === OWN_GENERATOR && !names.includes(name) && !this.described)
      throw new ReefError(
        `Reef cannot make inputs of its own for ${this.problem.id}.${why || ' It has a generator and no validator, so nothing says what else is valid.'}`,
      );
    if (name === undefined || names.includes(name)) return name ?? names[0];
    throw new ReefError(`${this.problem.id} has no generator "${name}".${suggestion(name, names)}`);
  }

  isProgram(generator: string): boolean {
    return this.programs.generatorNames.includes(generator);
  }

  isOwn(generator: string): boolean {
    return this.own !== undefined && generator === OWN_GENERATOR;
  }

  prepare(generators: string[]): Promise<void> {
    return this.programs.prepare(generators);
  }

  /** What its source makes of the recipe. Only Reef's own inputs have been shown to a validator. */
  async generate(recipe: Recipe): Promise<string> {
    if (this.own && this.isOwn(recipe.generator)) return this.own.generate(recipe);
    return (this.isProgram(recipe.generator) ? this.programs : (this.described as DescribedInputs)).generate(recipe);
  }

  async generateValid(recipe: Recipe): Promise<string> {
    const text = await this.generate(recipe);
    await this.requireValid(recipe, text);
    return text;
  }

  async requireValid(recipe: Recipe, text: string): Promise<void> {
    if (this.isOwn(recipe.generator)) return;
    const fault = await (this.isProgram(recipe.generator) ? this : this.programs).whyInvalid(text);
    if (fault === undefined) return;
    const path =
      this.problem.generators.find(({ name }) => name === recipe.generator)?.path ?? this.problem.descriptionPath;
    throw new ReefError(
      `${this.problem.workspace.context.show(path as string)}: ${describeRecipe(recipe)} made an invalid input: ${fault}`,
    );
  }

  async whyInvalid(text: string, rules?: CaseRules): Promise<string | undefined> {
    return (await this.whyUnlikeDescription(text)) ?? this.programs.whyInvalid(text, rules);
  }

  /** The file is only read if there is something to hold it against. */
  async whyFileUnlikeDescription(path: string): Promise<string | undefined> {
    if (this.described === undefined && this.problem.settings.function === undefined) return undefined;
    return this.whyUnlikeDescription(inputText(readCleanBytes(path)));
  }

  private async whyUnlikeDescription(text: string): Promise<string | undefined> {
    try {
      if (this.problem.settings.function) parseArguments(text);
    } catch (error) {
      return messageOf(error);
    }
    const inferred = this.own?.isGuessed ? (this.own.description as Description<unknown>) : this.inferred;
    const description = this.described ?? (inferred && new DescriptionTasks(inferred));
    return description?.whyInvalid(text);
  }

  async *smallerThan(text: string, from: number, stopped: () => boolean): AsyncGenerator<Smaller> {
    const learned = this.own?.description.accepts(text) ? this.own.description : this.inferred;
    const steps = this.described?.smallerThan(text, from, stopped) ?? learned?.smallerThan(text, from);
    if (steps === undefined) return yield* this.programs.smallerThan(text, from, stopped);
    for await (const smaller of steps) {
      if (stopped()) return;
      if ((await this.programs.whyInvalid(smaller.text)) === undefined) yield smaller;
    }
  }

  /** The input with a small random change, if a format says how to make one. No validator has seen it. */
  async vary(text: string, seed: number): Promise<string | undefined> {
    if (this.described) return this.described.call('vary', [text, seed]);
    return this.own && new DescriptionTasks(this.own.description as Description<unknown>).vary(text, seed);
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

export function validityOf({ descriptionPath, validators }: Problem): Validity {
  return descriptionPath !== undefined || validators.length > 0 ? 'validated' : 'inferred';
}
