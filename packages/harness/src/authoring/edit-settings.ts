import { join } from 'node:path';
import { CONFIG_LIMIT_MB } from '@reef/core/json-file';
import { isFile } from '@reef/core/paths';
import { readText } from '@reef/core/read-file';
import { writeAtomically } from '@reef/core/write-file';
import { applyEdits, modify } from 'jsonc-parser';
export type SettingsEdit = [place: string[], value: unknown];

/** Edits the text of a problem.json, so that the user's layout and comments stay. */
export async function editSettings(problemFolder: string, edits: SettingsEdit[]): Promise<void> {
  if (edits.length === 0) return;
  const path = join(problemFolder, 'problem.json');
  let text = isFile(path) ? await readText(path, CONFIG_LIMIT_MB) : '{\n  "version": 1\n}\n';
  const formattingOptions = { insertSpaces: true, tabSize: 2 };
  for (const [place, value] of edits) text = applyEdits(text, modify(text, place, value, { formattingOptions }));
  writeAtomically(path, text);
}
