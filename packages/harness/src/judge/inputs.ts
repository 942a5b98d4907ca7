import { readFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { createContext, Script } from 'node:vm';
import { errorCode, messageOf, ReefError } from '../core/errors.ts';
import { remembered } from '../core/memo.ts';
import { shownPath } from '../core/paths.ts';
import { scratchFolder, writeScratchFile } from '../core/scratch.ts';
import { shorten } from '../core/shorten.ts';
import { suggestion } from '../core/suggest.ts';
import type { Description } from '../input/description.ts';
import { shrinkText } from '../input/shrink-text.ts';
import { isSmaller } from '../input/text-order.ts';
import type { Program } from '../language/program.ts';
import type { CaseRules } from '../problem/case-spec.ts';
import { cleanBytes } from '../problem/clean-text.ts';
import type { Problem } from '../problem/problem.ts';
import { describeEnding, succeeded } from '../process/run.ts';
import { HELPER_LIMITS } from './limits.ts';
import { crashed } from './protocol.ts';
import type { Session } from './session.ts';

const BATCH_MS = 20;

export interface Recipe {
  generator: string;
  seed: number;
  /** By default, a description's largest size. A program gets it as its second argument. */
  size?: number;
  exact?: boolean;
}

/** A problem's valid inputs: from its input.ts, or from its generator and validator programs. One call at a time. */
export class Inputs {
  private readonly session: Session;
  private readonly problem: Problem;
  private readonly description?: Description<unknown>;
  private readonly programs = new Map<string, Promise<Program>>();
  private readonly slot = scratchFolder();

  static async open(session: Session, problem: Problem): Promise<Inputs> {
    const path = problem.descriptionPath;
    const description =
      path === undefined ? undefined : ((await session.importDefault(problem, path)) as Description<unknown>);
    if (path !== undefined && typeof description?.smallerThan !== 'function') {
      throw new ReefError(
        `${shownPath(path)} must export a description as its default: export default record().line(...).`,
      );
    }
    return new Inputs(session, problem, description);
  }

  private constructor(session: Session, problem: Problem, description?: Description<unknown>) {
    this.session = session;
    this.problem = problem;
    this.description = description;
  }

  get generatorNames(): string[] {
    return [
      ...new Set([...(this.description?.generatorNames ?? []), ...this.problem.generators.map(({ name }) => name)]),
    ];
  }

  /** Unknown without a description. */
  get largestSize(): number | undefined {
    return this.description && this.guarded('', ({ largestSize }) => largestSize);
  }

  get canValidate(): boolean {
    return this.description !== undefined || this.problem.validators.length > 0;
  }

  /** The generator that a flag names, or else the first. */
  chooseGenerator(name?: string): string {
    const names = this.generatorNames;
    if (names.length === 0) {
      throw new ReefError(
        `${this.problem.id} cannot generate inputs. Describe them in input.ts, or put programs in generators/.`,
      );
    }
    if (name === undefined || names.includes(name)) return name ?? names[0];
    throw new ReefError(`${this.problem.id} has no generator "${name}".${suggestion(name, names)}`);
  }

  isProgram(generator: string): boolean {
    return this.problem.generators.some(({ name }) => name === generator);
  }

  /**
   * The inputs of a stream of recipes. The guard around input.ts costs more than a small input does, so those are made
   * in batches, one ahead, and shown to `onBatch` early. A failure surfaces only when its own turn comes.
   */
  async *generateEach(
    recipes: Iterator<Recipe, never>,
    onBatch?: (texts: string[]) => void,
  ): AsyncGenerator<{ recipe: Recipe; text: string }, never> {
    const nextBatch = () => {
      const batch: { recipe: Recipe; text?: string }[] = [{ recipe: recipes.next().value }];
      const end = performance.now() + BATCH_MS;
      const sampleOn = (description: Description<unknown>) => {
        for (let [last] = batch; last.recipe.size !== undefined; batch.push(last)) {
          last.text = description.sample({ ...last.recipe, size: last.recipe.size });
          if (performance.now() > end) return;
          last = { recipe: recipes.next().value };
        }
      };
      try {
        if (batch[0].recipe.size !== undefined) this.guarded('', sampleOn);
      } catch {
        // The recipe that failed has no text, so it is tried again in its turn, where the error can name it.
      }
      onBatch?.(batch.flatMap(({ text }) => text ?? []));
      return batch;
    };
    for (let batch = nextBatch(); ; ) {
      const following = batch.every(({ text }) => text !== undefined) ? nextBatch() : undefined;
      for (const { recipe, text } of batch) yield { recipe, text: text ?? (await this.generate(recipe)) };
      batch = following ?? nextBatch();
    }
  }

  /** A valid input. A generator that fails or makes an invalid one is a `ReefError`. */
  async generate({ generator, seed, size, exact }: Recipe): Promise<string> {
    const path = this.problem.generators.find(({ name }) => name === generator)?.path;
    const which = `the generator "${generator}" (seed ${seed}${size === undefined ? '' : `, size ${size}`})`;
    if (path === undefined) {
      return this.guarded(`${which} failed: `, (description) =>
        description.sample({ generator, seed, size: size ?? Number.POSITIVE_INFINITY, exact }),
      );
    }
    const stdoutPath = join(this.slot, 'generated');
    const args = [seed, ...(size === undefined ? [] : [size])].map(String);
    const run = await this.session.runner.run({
      program: await this.program(path),
      args,
      limits: HELPER_LIMITS,
      stdinPath: devNull,
      stdoutPath,
    });
    if (!succeeded(run))
      throw new ReefError(
        `${shownPath(path)}: ${which} ${describeEnding(run, HELPER_LIMITS)}\n${shorten(run.stderr)}`.trim(),
      );
    const text = cleanBytes(readFileSync(stdoutPath)).toString();
    const fault = text === '' ? 'it is empty' : await this.faultIn(text);
    if (fault !== undefined) throw new ReefError(`${shownPath(path)}: ${which} made an invalid input: ${fault}`);
    return text;
  }

  /** Why the text is invalid, if it is known to be. */
  async faultIn(text: string, rules?: CaseRules): Promise<string | undefined> {
    if (this.description) {
      return this.guarded('', (description) => {
        try {
          description.parse(text);
          return undefined;
        } catch (error) {
          if ((error as Error).name === 'InputError') return messageOf(error);
          throw error;
        }
      });
    }
    const [validator] = this.problem.validators;
    if (validator === undefined) return undefined;
    const stdinPath = join(this.slot, 'candidate');
    writeScratchFile(stdinPath, text);
    const program = await this.program(validator.path);
    const stdoutPath = join(this.slot, 'validator-output');
    const run = await this.session.runner.run({
      program,
      args: rules?.validatorArgs?.[0] ?? validator.args,
      limits: HELPER_LIMITS,
      stdinPath,
      stdoutPath,
    });
    const code = run.exceeded === null && run.ending.kind === 'exit' ? run.ending.code : undefined;
    if (code === (validator.protocol === 'kattis' ? 42 : 0)) return undefined;
    // Validators often reject by failing an assertion, so a crash is a rejection too.
    const said = shorten(run.stderr.length > 0 ? run.stderr : readFileSync(stdoutPath), 6);
    return (
      (crashed({ ...validator, program }, run)
        ? said
            .split('\n')
            .filter((line) => /Error|Exception/.test(line))
            .join('\n')
        : said) || `${shownPath(validator.path)} ${describeEnding(run, HELPER_LIMITS)}`
    );
  }

  /** Valid inputs smaller than a valid `text`, boldest first, from step number `from` on. */
  async *smallerThan(
    text: string,
    from: number,
    stopped: () => boolean,
  ): AsyncGenerator<{ step: number; text: string }> {
    if (this.description) {
      const steps = this.description.smallerThan(text, from);
      for (
        let next = this.guarded('a shrink step failed: ', () => steps.next());
        !next.done;
        next = this.guarded('a shrink step failed: ', () => steps.next())
      ) {
        yield next.value;
      }
      return;
    }
    let step = -1;
    for (const make of this.canValidate ? shrinkText(text) : []) {
      if (stopped()) return;
      const candidate = ++step < from ? text : make();
      if (candidate !== text && isSmaller(candidate, text) && (await this.faultIn(candidate)) === undefined)
        yield { step, text: candidate };
    }
  }

  private program(path: string): Promise<Program> {
    return remembered(this.programs, path, () => this.session.buildPart(this.problem, { path }, { role: 'helper' }));
  }

  /** input.ts is the user's code in Reef's process, so its errors are named and its endless loops are broken. */
  private guarded<T>(doing: string, use: (description: Description<unknown>) => T): T {
    try {
      GUARD.call = () => use(this.description as Description<unknown>);
      return CALL.runInContext(GUARD, { timeout: HELPER_LIMITS.timeMs });
    } catch (error) {
      const timedOut = errorCode(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
      const invalid = (error as Error)?.name === 'InputError' ? 'it made an invalid input: ' : '';
      const cause = timedOut ? `it did not finish within ${HELPER_LIMITS.timeMs / 1000} s` : invalid + messageOf(error);
      throw new ReefError(`${shownPath(this.problem.descriptionPath as string)}: ${doing}${cause}.`);
    }
  }
}

const GUARD = createContext({});
const CALL = new Script('call()');
