import { ReefError } from '@reef/core/errors';
import { remembered } from '@reef/core/memo';
import { shrinkArguments } from '@reef/input/shrink-arguments';
import { shrinkText } from '@reef/input/shrink-text';
import { isSmaller } from '@reef/input/text-order';
import { type Program, stderrOf } from '@reef/languages/program';
import type { SourceFile } from '@reef/languages/source-file';
import type { CaseRules } from '@reef/problem/case-spec';
import { cleanBytes } from '@reef/problem/clean-text';
import type { GeneratorProgram, Problem } from '@reef/problem/problem';
import { describeEnding, succeeded } from '@reef/runner/run';
import { KeptOutputs } from '../judge/kept-outputs.ts';
import { HELPER_LIMITS } from '../judge/limits.ts';
import type { Session } from '../judge/session.ts';
import { WarmProgram } from '../judge/warm-program.ts';
import type { InputSource, Recipe, Smaller } from './input-source.ts';
import { describeRecipe } from './input-source.ts';
import { inputText } from './input-text.ts';
import { Validators } from './validators.ts';

const NO_INPUT = Buffer.alloc(0);

/** Inputs from generator programs, with validator programs to say what is valid. Each is built when first needed. */
export class ProgramInputs implements InputSource {
  /** Stands in for validators where there are none. */
  inferredCheck?: (text: string) => boolean;
  readonly validators: Validators;
  private readonly session: Session;
  private readonly problem: Problem;
  private readonly programs = new Map<SourceFile, Promise<WarmProgram>>();
  private readonly keptInputs = new Map<SourceFile, Promise<KeptOutputs | undefined>>();

  constructor(session: Session, problem: Problem) {
    this.session = session;
    this.problem = problem;
    this.validators = new Validators(session, problem);
  }

  get generatorNames(): string[] {
    return this.problem.generators.map(({ name }) => name);
  }

  get canValidate(): boolean {
    return this.problem.validators.length > 0 || this.inferredCheck !== undefined;
  }

  /** Builds these generators side by side. */
  async prepare(names: string[]): Promise<void> {
    await Promise.all(
      this.problem.generators.filter(({ name }) => names.includes(name)).map((source) => this.program(source)),
    );
  }

  async generatorPrograms(): Promise<Program[]> {
    return Promise.all(this.problem.generators.map(async (source) => (await this.program(source)).program));
  }

  /** It has not been validated. */
  async generate(recipe: Recipe): Promise<string> {
    const source = this.problem.generators.find(({ name }) => name === recipe.generator) as GeneratorProgram;
    const generator = await this.program(source);
    const args = [recipe.seed, recipe.size ?? []].flat().map(String);
    const kept = await remembered(this.keptInputs, source, () => KeptOutputs.open(this.session, generator.program));
    const slot = kept?.slotFor(NO_INPUT, args);
    if (slot?.earlier) return inputText(slot.earlier);
    const warm = await generator.warm(NO_INPUT, args);
    const { run, output } =
      warm && succeeded(warm.run) && warm.output.length > 0 ? warm : await generator.cold(NO_INPUT, args);
    if (succeeded(run) && output.length > 0) {
      const input = output.includes(13) || output.at(-1) !== 10 ? cleanBytes(output) : output;
      slot?.keep(input, run.wallMs);
      return inputText(input);
    }
    const cause = succeeded(run) ? 'made an invalid input: it is empty' : describeEnding(run, HELPER_LIMITS);
    throw new ReefError(
      `${this.session.context.show(source.path)}: ${describeRecipe(recipe)} ${cause}\n${stderrOf(generator.program, run.stderr)}`.trim(),
    );
  }

  async whyInvalid(text: string, rules?: CaseRules): Promise<string | undefined> {
    if (this.inferredCheck?.(text) === false) return 'it is unlike the generated inputs';
    return this.validators.whyInvalid(text, rules);
  }

  async *smallerThan(text: string, from: number, stopped: () => boolean): AsyncGenerator<Smaller> {
    let step = -1;
    for (const make of this.canValidate ? (this.problem.settings.function ? shrinkArguments : shrinkText)(text) : []) {
      if (stopped()) return;
      const candidate = ++step < from ? text : make();
      if (candidate !== text && isSmaller(candidate, text) && (await this.whyInvalid(candidate)) === undefined)
        yield { step, text: candidate };
    }
  }

  close(): void {
    this.validators.close();
    for (const program of this.programs.values())
      program.then(
        (built) => built.cool(),
        () => {},
      );
  }

  private program(source: SourceFile): Promise<WarmProgram> {
    return remembered(this.programs, source, async () => {
      const program = await this.session.buildPart(this.problem, source, { role: 'helper' });
      return new WarmProgram(this.session, { program, limits: HELPER_LIMITS });
    });
  }
}
