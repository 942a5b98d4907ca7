import type { Context } from '@reef/core/context';
import { ReefError } from '@reef/core/errors';
import { shorten } from '@reef/core/shorten';
import { nodeWorker } from '@reef/languages/script/node-worker';
import type { Problem } from '@reef/problem/problem';
import { Worker } from '@reef/runner/worker';
import pLimit from 'p-limit';
import { HELPER_LIMITS } from '../judge/limits.ts';
import type { Session } from '../judge/session.ts';
import type { DescriptionReply, DescriptionRequest } from './description-main.ts';

const MEMORY_LIMIT_MB = 4096;
/** V8 would let the heap grow to four times what is alive, which for a large input is hundreds of megabytes. */
const FLAGS = ['--heap-growing-percent=20'];
/** A print inside a generator would otherwise be shown thousands of times. */
const MOST_PRINTS_SHOWN = 10;

/** The process that holds one input.ts. See `description-main.ts`. */
export class DescriptionProcess {
  private readonly session: Session;
  private readonly name: string;
  private readonly worker: Worker<DescriptionRequest, DescriptionReply>;
  private readonly inTurn = pLimit(1);
  private printsShown = 0;

  static async start(session: Session, problem: Problem, path: string): Promise<DescriptionProcess> {
    const { context, runner } = session;
    const program = await session.buildPart(problem, { path }, { role: 'helper' });
    const launchable = {
      ...nodeWorker('description-worker.js', program, FLAGS),
      env: program.confinement ? undefined : usersEnvironment(context),
    };
    const worker = await Worker.start<DescriptionRequest, DescriptionReply>(
      runner,
      launchable,
      MEMORY_LIMIT_MB,
      context.cwd,
    );
    const started = new DescriptionProcess(session, context.show(path), worker);
    try {
      const request = { load: program.modulePath as string, asArguments: problem.settings.function !== undefined };
      if (await started.ask(request, `${started.name} failed while loading: `)) return started;
      throw new ReefError(
        `${started.name} must export a description as its default: export default record().line(...).`,
      );
    } catch (error) {
      started.close();
      throw error;
    }
  }

  private constructor(session: Session, name: string, worker: Worker<DescriptionRequest, DescriptionReply>) {
    this.session = session;
    this.name = name;
    this.worker = worker;
  }

  /** Whatever goes wrong there is a `ReefError` whose message starts with `heading`. */
  async ask(request: DescriptionRequest, heading: string): Promise<unknown> {
    const reply = await this.inTurn(() => this.worker.ask(request, HELPER_LIMITS.timeMs));
    if (!reply.ok) throw new ReefError(`${heading}${reply.error}.`);
    const { value, error, printed } = reply.value;
    if (printed !== '' && this.printsShown++ < MOST_PRINTS_SHOWN)
      this.session.operation.warn(`${this.name} printed: ${shorten(Buffer.from(printed))}`);
    if (error)
      throw new ReefError(
        `${heading}${error.isInvalidInput ? 'it made an invalid input: ' : ''}${this.worker.explained(error.message)}.`,
      );
    return value;
  }

  close(): void {
    this.worker.close();
  }
}

/** A description may read its bounds from a variable. Extra certificates are of no use to it, and triple Node's start-up. */
function usersEnvironment({ env, homeFolder, scratch }: Context): Record<string, string> {
  const all = { HOME: homeFolder, TMPDIR: scratch.folder(), ...env, NODE_EXTRA_CA_CERTS: undefined };
  return Object.fromEntries(Object.entries(all).filter((entry): entry is [string, string] => entry[1] !== undefined));
}
