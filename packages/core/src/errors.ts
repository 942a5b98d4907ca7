/** Gives a path the form in which the user should see it. */
export type ShowPath = (path: string) => string;

/** Wrong usage or a broken problem. The command prints the message, with no stack trace, and exits 2. */
export class ReefError extends Error {
  override name = 'ReefError';
  readonly code: 'BAD_INPUT' | 'BROKEN_PROBLEM' = 'BAD_INPUT';

  /** The message, for a user who sees paths as `show` gives them. */
  describe(_show: ShowPath): string {
    return this.message;
  }
}

/** An error about one file, from code that does not know which folder the user is in. */
export class FileError extends ReefError {
  private readonly path: string;
  private readonly sentence: (name: string) => string;

  constructor(path: string, sentence: (name: string) => string) {
    super(sentence(path));
    this.path = path;
    this.sentence = sentence;
  }

  override describe(show: ShowPath): string {
    return this.sentence(show(this.path));
  }
}

/** A part of the problem, such as its reference or a generator, failed while it ran. No solver is to blame. */
export class BrokenProblem extends ReefError {
  override readonly code = 'BROKEN_PROBLEM';

  constructor(cause: string | ReefError) {
    super(messageOf(cause), typeof cause === 'string' ? undefined : { cause });
  }

  override describe(show: ShowPath): string {
    return this.cause instanceof ReefError ? this.cause.describe(show) : this.message;
  }
}

/** A flag is at fault rather than one problem, so the other problems do not go on either. */
export class FlagError extends ReefError {}

/** Nobody waits for this work any more. It has the name and the code that Node gives its own. */
export class AbortError extends Error {
  override name = 'AbortError';
  readonly code = 'ABORT_ERR';

  constructor(options?: ErrorOptions) {
    super('The operation was aborted.', options);
  }
}

/** A `catch` handler for work whose caller goes on with what it has. */
export function ignoreAbort(error: unknown): undefined {
  if (error instanceof AbortError) return undefined;
  throw error;
}

const CAUSES: Record<string, string> = {
  ENOENT: 'no such file or folder',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EISDIR: 'it is a folder',
  ENOTDIR: 'part of the path is not a folder',
  ENOSPC: 'the disk is full',
  EROFS: 'the file system is read-only',
  ENOEXEC: 'it is not a program (a script needs a #! line)',
};

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** The cause alone, for a message that already names the file. */
export function causeOf(error: unknown): string {
  return CAUSES[errorCode(error) ?? ''] ?? messageOf(error);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Bookkeeping must not stop a run, least of all in a cache that can only be read. */
export function quietly<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
