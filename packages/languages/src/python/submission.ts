import { isUtf8 } from 'node:buffer';
import { relativePath } from '@reef/core/paths';
import type { Submission } from '../adapter.ts';
import { bytesToBundle } from '../bundled-bytes.ts';
import { readSource } from '../source-file.ts';
import { findLocalModules } from './imports.ts';

const CODING = /^(?:[ \t]*(?:#.*)?\n)??[ \t]*#.*?coding[:=][ \t]*([-\w.]+)/;
const BLANK_LINES = String.raw`(?:[ \t\f]*(?:#.*)?\n)*`;
const DOCSTRING = String.raw`[rRuU]?("""|'''|"|')(?:\\[^]|(?!\1)[^\\])*\1[ \t]*(?:#.*)?\n`;
const FUTURE = String.raw`from[ \t]+__future__[ \t]+import[ \t]*(?:\((?:#.*\n|[^)#])*\).*|(?:.*\\\n)*.*)\n`;
/** What only has its meaning at the start of a file. */
const HEAD = new RegExp(`^${BLANK_LINES}(?:${DOCSTRING})?(?:${BLANK_LINES}${FUTURE})*`);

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
        module.__file__ = name.replace('.', '/') + '.py'
        source = cls.sources.get(name + '.__init__', cls.sources.get(name, ''))
        exec(compile(source, name, 'exec', dont_inherit=True), module.__dict__)
`;

/** A judge has none of the user's folders. So in the copy that is judged, only installed modules can be found. */
const ONLY_INSTALLED = `exec(${JSON.stringify(`import os, sys
from importlib.machinery import FileFinder
installed = tuple(
    os.path.join(path, '') for path in sys.path
    if 'packages' in os.path.basename(path) or path.startswith((os.path.dirname(os.__file__), os.path.join(sys.base_prefix, 'DLLs')))
    or path.startswith(sys.base_prefix) and os.path.basename(path).startswith(('python', 'lib_pypy', 'lib-dynload'))
)
def find_nothing(path):
    if os.path.join(os.path.abspath(path), '').startswith(installed):
        raise ImportError
    return FileFinder(os.devnull)
sys.path_hooks.insert(0, find_nothing)
sys.path_importer_cache.clear()`)}, {})\n`;

/** A source with one character for each byte. */
interface Encoded {
  bytes: string;
  isUtf8: boolean;
}

/** The source, with a finder that holds the text of each of the user's modules. Every file keeps its encoding. */
export async function pythonSubmission(path: string, givenFolders: string[]): Promise<Submission> {
  const main = await readEncoded(path);
  const { found, folders } = await findLocalModules(path, givenFolders);
  const entries: string[] = [];
  for (const [name, files] of found) {
    for (const file of files) {
      const routes = folders.map((folder) => relativePath(folder, file).replace(/\.py$/, '').split('/'));
      const module = routes.find(([top]) => top === name)?.join('.') ?? name;
      const { bytes, isUtf8 } = await readEncoded(file);
      // JSON's strings are Python's too.
      const literal = isUtf8 && main.isUtf8 ? JSON.stringify : bytesLiteral;
      const lines = bytes.split(/(?<=\n)/).map((line) => `            ${literal(line)}\n`);
      entries.push(`        ${asciiLiteral(module)}: (\n${lines.join('')}        ),\n`);
    }
  }
  const finder = `${FINDER}\n    sources = {\n${entries.join('')}    }\n\n\n__import__('sys').meta_path.append(_Bundled)\n\n`;
  const carried = found.size > 0 ? finder : '';
  const withStart = (start: string) =>
    Buffer.from(
      main.bytes.replace(HEAD, (head) => head + start),
      'latin1',
    );
  return {
    code: withStart(carried),
    files: [path, ...[...found.values()].flat()],
    asJudged: {
      code: withStart(ONLY_INSTALLED + carried),
      extension: '.py',
      note: 'It is judged with only the modules that it carries and those that are installed.',
    },
  };
}

/** Python reads a file as UTF-8 unless it declares another encoding, so one that does neither is converted. */
async function readEncoded(path: string): Promise<Encoded> {
  const own = await bytesToBundle(path);
  const withLf = (bytes: Buffer) =>
    bytes
      .toString('latin1')
      .replace(/\r\n?/g, '\n')
      .replace(/[^\n]$/, '$&\n');
  const declared = CODING.exec(withLf(own))?.[1] ?? 'utf-8';
  if (!/^utf[-_]?(8|16)/i.test(declared)) return { bytes: withLf(own), isUtf8: false };
  const bytes = withLf(isUtf8(own) ? own : Buffer.from(await readSource(path)));
  return { bytes: bytes.replace(CODING, (line) => line.replace(/utf[-_]?16[-\w]*$/i, 'utf-8')), isUtf8: true };
}

function bytesLiteral(bytes: string): string {
  return `b"${bytes.replace(/[^ !#-[\]-~]/g, (byte) => (byte === '\n' ? '\\n' : `\\x${hex(byte, 2)}`))}"`;
}

function asciiLiteral(text: string): string {
  return JSON.stringify(text).replace(/[^ -~]/gu, (character) => `\\U${hex(character, 8)}`);
}

function hex(character: string, digits: number): string {
  return (character.codePointAt(0) ?? 0).toString(16).padStart(digits, '0');
}
