import type { Program } from '@reef/languages/program';
import { contentOf, isHeader, isSourceLike, routeOfPart } from '@reef/languages/source-file';
import type { Helper } from '@reef/problem/problem';

/** A Kattis program may read the files of its folder. A warm server has no such folder, so it gets fresh processes. */
export function amongOwnFiles(program: Program, helper: Helper): Program {
  const data = (helper.parts ?? []).filter((part) => !isSourceLike(part) && !isHeader(part));
  if (data.length === 0) return program;
  return {
    ...program,
    ownFiles: data.map((part) => [routeOfPart(helper, part), contentOf(helper, part)]),
    dependencies: [...program.dependencies, ...data],
    watched: [...program.watched, ...data],
    serve: undefined,
  };
}
