/** What a confined program may use, besides its own work folder and its standard streams. Paths are whole trees. */
export interface Confinement {
  reads: string[];
  /** Of these it may only see the names. */
  lists?: string[];
  writes?: string[];
  /** Whether its source names something that it may be denied, so that any failure of it may come of that. */
  reachesOut?: boolean;
}

const DOUBT = 'It ran confined, so it may have been denied a file or a socket. If you trust it, pass --sandbox none';
export const DENIAL_NOTE = `${DOUBT}.`;

/** The same note after a clause. Like the clause, it has no full stop. */
export function withDenialNote(clause: string): string {
  return `${clause}. ${DOUBT}`;
}

/** How runtimes and compilers tell of a denied call. The bare words are not enough, since errors quote source lines. */
const DENIAL_SIGNS = [
  /(^|: )([Pp]ermission denied|[Oo]peration not permitted)( \(os error \d+\))?\r?$/m,
  /^PermissionError: \[Errno /m,
  /\(Permission denied\)|AccessDeniedException: |kind: PermissionDenied/,
  /\b(EACCES: permission denied|EPERM: operation not permitted|(connect|listen|bind) EACCES|kill EPERM)/,
];

export function showsDenial(said: string | Buffer): boolean {
  const text = said.toString();
  return DENIAL_SIGNS.some((sign) => sign.test(text));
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
