import { ReefError } from '@reef/core/errors';
import { isFile, realPath } from '@reef/core/paths';
import * as vscode from 'vscode';
import { notify } from '../notify.ts';
import { labelOf, namesOf, type SolverTarget } from '../target.ts';
import { pickFiles } from './choose.ts';
import type { Parts } from './parts.ts';

/** The references that the user has chosen, by solver. */
const chosenReferences = new Map<string, string>();

export async function chooseReference(_: Parts, target: SolverTarget): Promise<void> {
  const path = realPath((await pickFiles(target, { title: 'A solver that is right' }))[0]);
  if (path === target.solver.path)
    throw new ReefError('A solver always agrees with itself. Choose another file as its reference.');
  chosenReferences.set(target.solver.path, path);
}

export function searchOptions(target: SolverTarget) {
  const chosen = chosenReferences.get(target.solver.path);
  const reference = chosen !== undefined && isFile(chosen) ? chosen : undefined;
  return { ...namesOf(target), reference, standingCollections: settings().get<string[]>('collections') };
}

export function settings(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration('reef');
}

export function askForReference(parts: Parts, target: SolverTarget, again: () => Promise<void>): void {
  const advice =
    'Put a slow but right solver beside it, such as brute.py, or choose one. A collection such as testcase.ac has references for many problems.';
  notify('warning', `Reef has no reference to compare ${labelOf(target)} with. ${advice}`, {
    async 'Choose a reference'() {
      await chooseReference(parts, target);
      await again();
    },
    async 'Choose a collection'() {
      const picked = await pickFiles(target, {
        title: 'A folder of problems',
        canSelectFolders: true,
        canSelectFiles: false,
      });
      await settings().update(
        'collections',
        [...new Set([...settings().get<string[]>('collections', []), ...picked])],
        true,
      );
      await again();
    },
  });
}
