import { createContext, Script } from 'node:vm';
import { errorCode, messageOf, ReefError } from '@reef/core/errors';
import type { Description } from '@reef/input/description';
import type { Problem } from '@reef/problem/problem';
import { HELPER_LIMITS } from '../judge/limits.ts';
import type { Session } from '../judge/session.ts';
import type { InputSource, Recipe, Smaller } from './input-source.ts';
import { describeRecipe } from './input-source.ts';

const GUARD = createContext({});
const CALL = new Script('call()');

/** Inputs from a description. */
export class DescribedInputs implements InputSource {
  readonly canValidate = true;
  private readonly description: Description<unknown>;
  private readonly name: string;

  static async load(session: Session, problem: Problem, path: string): Promise<DescribedInputs> {
    const description = (await session.importDefault(problem, path)) as Description<unknown>;
    if (typeof description?.smallerThan !== 'function')
      throw new ReefError(
        `${session.context.show(path)} must export a description as its default: export default record().line(...).`,
      );
    return new DescribedInputs(
      problem.settings.function ? description.arguments() : description,
      session.context.show(path),
    );
  }

  constructor(description: Description<unknown>, name: string) {
    this.description = description;
    this.name = name;
  }

  get generatorNames(): string[] {
    return this.description.generatorNames;
  }

  get largestSize(): number {
    return this.use('', ({ largestSize }) => largestSize);
  }

  generate(recipe: Recipe): string {
    const { size = Number.POSITIVE_INFINITY } = recipe;
    return this.use(`${describeRecipe(recipe)} failed: `, (description) => description.sample({ ...recipe, size }));
  }

  whyInvalid(text: string): string | undefined {
    return this.use('', (description) => {
      try {
        description.parse(text);
        return undefined;
      } catch (error) {
        if ((error as Error).name === 'InputError') return messageOf(error);
        throw error;
      }
    });
  }

  *smallerThan(text: string, from: number, stopped: () => boolean): Generator<Smaller> {
    const steps = this.description.smallerThan(text, from);
    while (!stopped()) {
      const next = this.use('a shrink step failed: ', () => steps.next());
      if (next.done) return;
      yield next.value;
    }
  }

  /** input.ts is the user's code in Reef's process, so its errors are named and its endless loops are broken. */
  use<T>(doing: string, action: (description: Description<unknown>) => T): T {
    try {
      GUARD.call = () => action(this.description);
      return CALL.runInContext(GUARD, { timeout: HELPER_LIMITS.timeMs });
    } catch (error) {
      const timedOut = errorCode(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
      const invalid = (error as Error)?.name === 'InputError' ? 'it made an invalid input: ' : '';
      const cause = timedOut ? `it did not finish within ${HELPER_LIMITS.timeMs / 1000} s` : invalid + messageOf(error);
      throw new ReefError(`${this.name}: ${doing}${cause}.`);
    } finally {
      GUARD.call = undefined;
    }
  }
}
