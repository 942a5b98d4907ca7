export const EXPORT_FORMATS = ['kattis'] as const;

export interface ExportDocument {
  version: 1;
  ok: true;
  problem: string;
  /** The folder or the ZIP file. */
  out: string;
  cases: number;
  /** Each with its folder in submissions/. */
  solvers: { solver: string; folder: string }[];
  /** What the package does not have. */
  skipped: string[];
}
