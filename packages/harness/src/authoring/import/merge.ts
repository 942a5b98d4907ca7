import { existsSync, readFileSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { applyEdits, modify } from 'jsonc-parser';
import { hashOf } from '../../core/hash.ts';
import { CONFIG_LIMIT_MB, readSettings } from '../../core/json-file.ts';
import { listFiles } from '../../core/list-files.ts';
import { isFile, stemOf } from '../../core/paths.ts';
import { readText } from '../../core/read-file.ts';
import { writeAtomically } from '../../core/write-file.ts';
import { type Language, languageOf } from '../../language/languages.ts';
import { HELPER_ROLES, type ProblemSettings, problemSettings } from '../../problem/settings.ts';
import type { Imported, Item } from './imported.ts';
import type { Ledger } from './ledger.ts';

/** Adds an import's settings, solvers and programs to a problem folder. It only ever adds: no file or value is replaced. */
export class Merge {
  readonly added = { solvers: 0, files: 0 };
  private readonly folder: string;
  private readonly ledger: Ledger;
  private readonly imported: Imported;
  private readonly edits: [path: string[], value: unknown][] = [];

  constructor(folder: string, ledger: Ledger, imported: Imported) {
    this.folder = folder;
    this.ledger = ledger;
    this.imported = imported;
  }

  async run(languages: Language[]): Promise<void> {
    const settingsPath = join(this.folder, 'problem.json');
    const current = isFile(settingsPath) ? await readSettings(settingsPath, problemSettings) : {};
    await this.addSettings(current);
    try {
      for (const item of this.imported.items) {
        if (item.kind !== 'solver' && item.kind !== 'file') continue;
        const content = item.content();
        const key = hashOf(item.kind, item.kind === 'file' ? item.path : item.fileName, content);
        await this.ledger.once(key, () =>
          item.kind === 'file' ? this.addFile(item, content) : this.addSolver(item, content, languages),
        );
      }
    } finally {
      await this.saveSettings(settingsPath);
      this.ledger.save();
    }
  }

  private async addSettings(current: ProblemSettings): Promise<void> {
    for (const [name, value] of Object.entries(this.imported.settings)) {
      if (value === undefined || (HELPER_ROLES as readonly string[]).includes(name)) continue;
      await this.ledger.once(hashOf(name, JSON.stringify(value)), () => {
        const own = current[name as keyof ProblemSettings];
        if (own === undefined) this.edits.push([[name], value]);
        else if (!['title', 'url'].includes(name) && JSON.stringify(own) !== JSON.stringify(value)) {
          this.imported.skipped.push(`${name} ${JSON.stringify(value)}: problem.json keeps its ${JSON.stringify(own)}`);
        }
        return true;
      });
    }
  }

  private addFile({ path, standard }: Extract<Item, { kind: 'file' }>, content: Buffer): boolean {
    const role = HELPER_ROLES.find((name) => path === name + extname(path));
    const rival = role ? listFiles(this.folder).find((file) => stemOf(file) === role) : join(this.folder, path);
    if (rival !== undefined && existsSync(rival)) {
      if (!holds(rival, content)) this.imported.skipped.push(`${path}: the problem keeps its own ${basename(rival)}`);
      return true;
    }
    this.write(path, content, standard);
    if (role && this.imported.settings[role]) this.edits.push([[role], this.imported.settings[role]]);
    this.added.files++;
    return true;
  }

  private addSolver(
    { fileName, accepted, expect, standard, starter }: Extract<Item, { kind: 'solver' }>,
    content: Buffer,
    languages: Language[],
  ): boolean {
    const solvers = listFiles(join(this.folder, 'solvers'));
    if (solvers.some((path) => starter || holds(path, content))) return true;
    const runnable = languageOf(fileName, languages) !== undefined;
    const extension = extname(fileName);
    const isFree = (stem: string) => !solvers.some((path) => stemOf(path).toLowerCase() === stem.toLowerCase());
    const stem = stemOf(fileName) === 'reference' && !accepted ? 'reference-imported' : stemOf(fileName);
    let name = accepted && runnable && isFree('reference') ? 'reference' : stem;
    for (let copy = 2; !isFree(name); copy++) name = `${stem}-${copy}`;
    this.write(`solvers/${name}${extension}`, content, standard);
    const expected = expect ?? (name.startsWith('wrong-') ? 'AC' : undefined);
    if (expected && runnable) this.edits.push([['expect', name], expected]);
    if (!runnable)
      this.imported.skipped.push(
        `solvers/${name}${extension} is copied, but is judged only once reef.config.json has its language`,
      );
    this.added.solvers++;
    return true;
  }

  private write(path: string, content: Buffer, standard: number | undefined): void {
    writeAtomically(join(this.folder, path), content);
    if (standard !== undefined) this.edits.push([['standards', path], standard]);
  }

  /** Edits the text, so that the user's layout and comments stay. */
  private async saveSettings(path: string): Promise<void> {
    if (this.edits.length === 0) return;
    let text = isFile(path) ? await readText(path, CONFIG_LIMIT_MB) : '{\n  "version": 1\n}\n';
    const formattingOptions = { insertSpaces: true, tabSize: 2 };
    for (const [place, value] of this.edits) text = applyEdits(text, modify(text, place, value, { formattingOptions }));
    writeAtomically(path, text);
  }
}

function holds(path: string, content: Buffer): boolean {
  return isFile(path) && readFileSync(path).equals(content);
}
