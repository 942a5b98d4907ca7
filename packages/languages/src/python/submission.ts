import { relativePath } from '@reef/core/paths';
import type { Submission } from '../adapter.ts';
import { readSource } from '../source-file.ts';
import { findLocalModules } from './imports.ts';

const FUTURE = /^from __future__ import .*\n/gm;
const CODING = /^((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+/;

/** It comes last among the finders, so that a module of the user's hides no standard one, as when Reef runs it. */
const FINDER = `class _Bundled:
    @classmethod
    def find_spec(cls, name, path=None, target=None):
        from importlib.machinery import ModuleSpec
        is_package = name + '.__init__' in cls.sources or any(key.startswith(name + '.') for key in cls.sources)
        return ModuleSpec(name, cls, is_package=is_package) if is_package or name in cls.sources else None

    @staticmethod
    def create_module(spec):
        return None

    @classmethod
    def exec_module(cls, module):
        name = module.__spec__.name
        exec(compile(cls.sources.get(name + '.__init__', cls.sources.get(name, '')), name, 'exec'), module.__dict__)
`;

/** The source, after a finder that holds the text of each of the user's modules. */
export async function pythonSubmission(path: string, folders: string[]): Promise<Submission> {
  const textOf = async (file: string) => (await readSource(file)).replace(/\r\n?/g, '\n').replace(CODING, '$1utf-8');
  const main = await textOf(path);
  const { found } = await findLocalModules(path, folders);
  if (found.size === 0) return { code: main };
  const entries: string[] = [];
  for (const [name, files] of found) {
    for (const file of files) {
      const routes = folders.map((folder) => relativePath(folder, file).replace(/\.py$/, '').split('/'));
      const module = routes.find(([top]) => top === name)?.join('.');
      // JSON's strings are Python's too.
      const lines = (await textOf(file)).split(/(?<=\n)/).map((line) => `            ${JSON.stringify(line)}\n`);
      entries.push(`        ${JSON.stringify(module)}: (\n${lines.join('')}        ),\n`);
    }
  }
  const start = `${main.match(FUTURE)?.join('') ?? ''}${FINDER}\n    sources = {\n${entries.join('')}    }\n`;
  return { code: `${start}\n\n__import__('sys').meta_path.append(_Bundled)\n\n${main.replace(FUTURE, '')}` };
}
