/** Wrong usage or a broken problem. The command prints the message, with no stack trace, and exits 2. */
export class ReefError extends Error {}

/** A part of the problem, such as its reference or a generator, failed while it ran. No solver is to blame. */
export class BrokenProblem extends ReefError {}

/** A flag is at fault rather than one problem, so the other problems do not go on either. */
export class FlagError extends ReefError {}

/** The user pressed Ctrl-C while Reef's own process was busy. */
export class Interrupted extends Error {}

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
