import type { ProblemSettings } from '../../problem/settings.ts';
import { isSafeId } from '../problem-package.ts';

/** Read only when it is written, so that a large package is never in memory whole. */
export type Content = () => Buffer;

export type Item =
  | {
      kind: 'solver';
      fileName: string;
      content: Content;
      expect?: NonNullable<ProblemSettings['expect']>[string];
      standard?: number;
      /** The first of these becomes `reference`, if the problem has none. */
      accepted?: boolean;
      /** A place to start writing, which a problem that has solvers does not need. */
      starter?: boolean;
    }
  | { kind: 'case'; name: string; input: Content; answer?: Content }
  /** A case whose input is what a program prints. */
  | { kind: 'printed-case'; name: string; fileName: string; program: Content; standard?: number; answer?: Content }
  | { kind: 'file'; path: string; content: Content; standard?: number };

/** A problem as another tool had it, in Reef's terms. */
export interface Imported {
  id: string;
  settings: ProblemSettings;
  items: Item[];
  /** For the workspace's `include/`. */
  headers?: Record<string, Content>;
  /** What could not be carried over. */
  skipped: string[];
}

/** A safe id or case name from any text. Empty if nothing of it can be used. */
export function slug(text: string): string {
  const plain = text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[^\w.-]+|\.{2,}/g, '-')
    .slice(0, 60)
    .replace(/^[_.-]+|[_.-]+$/g, '');
  return plain === '' || isSafeId(plain) ? plain : `p-${plain}`;
}

/** A file name that cannot leave its folder, or be hidden in it. */
export function safeFileName(name: string): string {
  return name
    .normalize()
    .replace(/[^\p{L}\p{N}_.+-]+/gu, '-')
    .replace(/^[.+-]+/, '_')
    .slice(-90);
}

/** Says so where a source that should state its limits does not, since Reef's defaults then decide verdicts. */
export function withLimitsNoted(imported: Imported): Imported {
  const missing = (['timeLimitMs', 'memoryLimitMb'] as const).filter((name) => imported.settings[name] === undefined);
  imported.skipped.push(
    ...missing.map((name) => `${name}, which the source does not give as a number: set it in problem.json`),
  );
  return imported;
}

/** Limits that are absent, zero or absurd are left to Reef's defaults. */
export function limit(value: unknown, scale: number, max: number): number | undefined {
  const scaled = Math.round(Number(value) * scale);
  return scaled >= 1 && scaled <= max ? scaled : undefined;
}
