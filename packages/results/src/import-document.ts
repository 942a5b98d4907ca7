import type { Notice } from './test-document.ts';

/** What an import did to one problem. */
export interface ImportResult {
  id: string;
  isNew: boolean;
  added: { solvers: number; cases: number; files: number };
  hasCases: boolean;
  skipped: string[];
  warnings: string[];
}

export interface ImportDocument {
  /** One for each source that was imported. Several may have gone into one problem. */
  imported: ImportResult[];
  errors: Notice[];
}
