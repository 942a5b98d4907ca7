import { readFileSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { assetPath } from '@reef/core/assets';
import { ReefError } from '@reef/core/errors';
import { isFile, isInside, realPath, relativePath } from '@reef/core/paths';
import { filesOfCase } from '@reef/problem/case-spec';
import { toTestDocument } from '@reef/results/exit-codes';
import type { TestDocument } from '@reef/results/test-document';
import { planMatrix } from '../judge/plan.ts';
import type { Session } from '../judge/session.ts';
import { type MatrixOptions, runMatrix } from './run-matrix.ts';
import { outsideFolders } from './turbo.ts';

/** One problem's task. It fails if a verdict rests on a file that turbo does not hash, since its pass could go stale. */
export async function judgeAsTask(
  session: Session,
  root: string,
  folder: string,
  commandsFor: MatrixOptions['commandsFor'],
): Promise<TestDocument> {
  const problem = basename(folder).normalize();
  try {
    const plan = await planMatrix(session.operation.workspaces, [{ id: problem, folder }], {});
    const used = new Set([join(folder, 'problem.json'), ...plan.rows[0].cases.flatMap(filesOfCase)]);
    const onBuilt: MatrixOptions['onBuilt'] = (_row, programs = []) => {
      for (const file of programs.flatMap(({ dependencies }) => dependencies)) used.add(file);
    };
    const document = await runMatrix(session, plan, { jobs: 1, previews: true, commandsFor, onBuilt });
    const hashed = [
      ...packageClosure(folder, root),
      join(root, 'include'),
      realPath(assetPath()),
      ...outsideFolders(plan.rows[0].problem.workspace),
    ];
    // turbo hashes a link, not what it points to, so the real file must lie in a hashed folder. The lockfile covers installed packages.
    const unseen = [...used]
      .map(realPath)
      .find((file) => !hashed.some((place) => isInside(place, file)) && !isInstalled(file));
    if (unseen === undefined) return document;
    const message = `${problem} uses ${relativePath(root, unseen)}, where turbo would not see a change. Move it into the problem or include/, or add its package to the problem's package.json.`;
    return toTestDocument({ ...document, errors: [{ problem, message }] });
  } catch (error) {
    if (!(error instanceof ReefError)) throw error;
    return toTestDocument({
      results: [],
      solvers: [],
      warnings: [],
      errors: [{ problem, message: session.context.messageOf(error) }],
    });
  }
}

function isInstalled(file: string): boolean {
  return file.includes(`${sep}node_modules${sep}.pnpm${sep}`);
}

/** A package's folder, and those of the workspace packages that it depends on at any depth. */
function packageClosure(folder: string, root: string): Set<string> {
  const folders = new Set([realPath(folder)]);
  for (const own of folders) {
    const { dependencies, devDependencies } = JSON.parse(readFileSync(join(own, 'package.json'), 'utf8'));
    for (const [name, range] of Object.entries({ ...dependencies, ...devDependencies })) {
      const linked = realPath(join(own, 'node_modules', name));
      if (String(range).startsWith('workspace:') && isInside(root, linked) && isFile(join(linked, 'package.json')))
        folders.add(linked);
    }
  }
  return folders;
}
