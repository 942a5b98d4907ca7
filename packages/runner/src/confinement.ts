/** What a confined program may use, besides its own work folder and its standard streams. Paths are whole trees. */
export interface Confinement {
  reads: string[];
  /** Of these it may only see the names. */
  lists?: string[];
  writes?: string[];
  /** Whether its source names something that it may be denied, so that any failure of it may come of that. */
  reachesOut?: boolean;
}

export const DENIAL_NOTE =
  'It ran confined, so it may have been denied a file or a socket. If you trust it, pass --sandbox none.';

/** What runtimes and compilers print for a call that was denied. */
const DENIAL_SIGN = /Permission denied|Operation not permitted|\bEACCES\b|\bEPERM\b|AccessDeniedException/i;

export function showsDenial(said: string | Buffer): boolean {
  return DENIAL_SIGN.test(said.toString());
}

/** The same program with further paths, if it is confined. */
export function allowing<T extends { confinement: Confinement | undefined }>(
  program: T,
  more: Partial<Confinement>,
): T {
  const { confinement } = program;
  if (confinement === undefined) return program;
  const reads = [...confinement.reads, ...(more.reads ?? [])];
  const writes = [...(confinement.writes ?? []), ...(more.writes ?? [])];
  return { ...program, confinement: { ...confinement, reads, writes } };
}

/** As confine.h takes them. */
export function grantsOf({ reads, lists = [], writes = [] }: Confinement): string[] {
  return [...reads.map((path) => `r${path}`), ...lists.map((path) => `l${path}`), ...writes.map((path) => `w${path}`)];
}
