import { basename, dirname, resolve } from 'node:path';
import type { Context } from '@reef/core/context';
import { isFile, isInside } from '@reef/core/paths';
import { visibleLine } from '@reef/core/visible';
import type { Place } from '@reef/results/test-document';

const MOST_PLACES = 20;
const FILE = String.raw`(?<file>(?:\w:)?[^:\n]+?\.[\w+]+)`;
/** As Python, Rust, and then GCC, Clang, javac, kotlinc, Go and esbuild write an error. */
const FORMS = [
  /^\s*File "(?<file>.+)", line (?<line>\d+)[\s\S]*?^(?<message>\w+Error: .*)/gm,
  /^(?:Sorry: )?(?<message>\w+Error: .*) \((?<file>.+), line (?<line>\d+)\)/gm,
  new RegExp(String.raw`^error(?:\[\w+\])?: (?<message>.*)\n\s*--> ${FILE}:(?<line>\d+)`, 'gm'),
  new RegExp(
    String.raw`^${FILE}:(?<line>\d+)(?::\d+)?: +(?! |note:|warning:)(?:(?:fatal )?error: )?(?<message>.*)`,
    'gm',
  ),
];

/** The lines that a compiler's message blames, in the solver and in the files near it. */
export function compileErrorsIn(context: Context, said: string, solverPath: string): Place[] | undefined {
  const home = dirname(solverPath);
  const ownPath = (file: string) => {
    if (basename(file) === basename(solverPath)) return solverPath;
    return [context.resolve(file), resolve(home, file)].find(
      (path) => isFile(path) && (isInside(context.cwd, path) || isInside(home, path)),
    );
  };
  const places = FORMS.flatMap((form) => [...said.matchAll(form)]).flatMap(({ groups = {} }) => {
    const path = ownPath(groups.file);
    return path === undefined
      ? []
      : { file: context.show(path), line: Number(groups.line), message: visibleLine(groups.message.trim()) };
  });
  return places.length > 0 ? places.slice(0, MOST_PLACES) : undefined;
}
