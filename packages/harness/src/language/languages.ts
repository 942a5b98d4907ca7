import { extname } from 'node:path';
import * as z from 'zod';
import { ReefError } from '../core/errors.ts';

const words = z.array(z.string());

/** A row of the table, as reef.config.json gives it. For a built-in language, each field replaces the built-in one. */
export const languageSettings = z.strictObject({
  extensions: z
    .array(z.string().regex(/^\.[^./\\]+$/, 'expected an extension such as ".go"'))
    .min(1)
    .optional(),
  tool: z.string().min(1).optional(),
  flags: words.optional(),
  versionArgs: words.optional(),
  compile: words.min(1).optional(),
  run: words.min(1).optional(),
  emptyProgram: z.string().optional(),
  allowance: z
    .strictObject({
      timeFactor: z.number().min(1).optional(),
      extraMs: z.number().min(0).optional(),
      memoryFactor: z.number().min(1).optional(),
      extraMb: z.number().min(0).optional(),
    })
    .optional(),
});

type Settings = z.infer<typeof languageSettings>;

export interface Language extends Settings {
  name: string;
  /** `script` is built by esbuild; the others by their `compile` command. */
  kind: 'script' | 'c' | 'cpp' | 'python' | 'java' | 'other';
  extensions: string[];
  /** Programs to look for, in order, when `tool` is not set. */
  defaultTools: (string | undefined)[];
  run: string[];
  /** What its runtime prints for an uncaught error, whose exit code would read as a checker's "wrong answer". */
  crashSign?: RegExp;
}

const NODE = {
  kind: 'script',
  defaultTools: [process.execPath],
  run: ['{tool}', '--stack-size={stackKb}', '--max-old-space-size={memoryMb}', '{flags}', '{output}'],
  emptyProgram: '\n',
  allowance: { timeFactor: 3, extraMs: 2000, memoryFactor: 2 },
  crashSign: /^Node\.js v\d+/m,
} satisfies Partial<Language>;

const GCC = {
  compile: ['{tool}', '{flags}', '{includes}', '-MMD', '-MF', '{depfile}', '-o', '{output}', '{source}', '-lm'],
  run: ['{output}'],
  emptyProgram: 'int main(void) { return 0; }\n',
};

function builtIn({ CC, CXX, JAVA_HOME } = process.env): Language[] {
  return [
    { ...NODE, name: 'typescript', extensions: ['.ts', '.mts', '.cts'] },
    { ...NODE, name: 'javascript', extensions: ['.js', '.mjs', '.cjs'] },
    {
      ...GCC,
      name: 'c',
      kind: 'c',
      extensions: ['.c'],
      defaultTools: CC ? [CC] : ['gcc', 'cc', 'clang'],
      flags: ['-O2', '-std=gnu11', '-DONLINE_JUDGE'],
    },
    {
      ...GCC,
      name: 'cpp',
      kind: 'cpp',
      extensions: ['.cpp', '.cc', '.cxx', '.c++'],
      defaultTools: CXX ? [CXX] : ['g++', 'c++', 'clang++'],
      flags: ['-O2', '-DONLINE_JUDGE'],
      emptyProgram: '#include <iostream>\nint main() { std::cout.flush(); }\n',
    },
    {
      name: 'python',
      kind: 'python',
      extensions: ['.py'],
      defaultTools: ['python3', 'python'],
      compile: [
        '{tool}',
        '-I',
        '-c',
        'import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], "rb").read(), sys.argv[2], "exec")',
        '{source}',
        '{name}',
      ],
      run: ['{tool}', '-B', '-X', 'utf8', '{flags}', '{source}'],
      emptyProgram: '\n',
      allowance: { timeFactor: 3, extraMs: 2000, memoryFactor: 2, extraMb: 32 },
      crashSign: /^Traceback \(most recent call last\)/m,
    },
    {
      name: 'java',
      kind: 'java',
      extensions: ['.java'],
      defaultTools: [JAVA_HOME && `${JAVA_HOME}/bin/javac`, 'javac'],
      versionArgs: ['-version'],
      compile: [
        '{tool}',
        '-encoding',
        'UTF-8',
        '-J-XX:TieredStopAtLevel=1',
        '-cp',
        '{folder}',
        '{flags}',
        '-d',
        '{folder}',
        '{source}',
      ],
      // The serial collector and a small first heap keep resident memory near what the program really holds.
      run: [
        '{java}',
        '-XX:+UseSerialGC',
        '-XX:-UsePerfData',
        '-Xms8m',
        '-Xmx{heapMb}m',
        '-Xss{threadStackMb}m',
        '-Dfile.encoding=UTF-8',
        '-DONLINE_JUDGE=1',
        '-cp',
        '{folder}',
        '{mainClass}',
      ],
      emptyProgram: 'public class Main { public static void main(String[] args) {} }\n',
      allowance: { timeFactor: 2, extraMs: 1000, memoryFactor: 2, extraMb: 16 },
      crashSign: /^Exception in thread "/m,
    },
    {
      name: 'rust',
      kind: 'other',
      extensions: ['.rs'],
      defaultTools: ['rustc'],
      flags: ['-O', '--edition=2021'],
      compile: ['{tool}', '{flags}', '--crate-name=main', '--emit=link={output},dep-info={depfile}', '{source}'],
      run: ['{output}'],
      emptyProgram: 'fn main() {}\n',
    },
  ];
}

/** The built-in languages with the config's changes. Its own languages come first, so they can take an extension over. */
export function languageTable(settings: Record<string, Settings>, configName: string): Language[] {
  const table = builtIn().map((language) => ({ ...language, ...settings[language.name] }));
  const added = Object.entries(settings).flatMap(([name, row]): Language[] => {
    if (table.some((language) => language.name === name)) return [];
    const { extensions, run, compile } = row;
    if (extensions && run)
      return [{ ...row, name, kind: 'other', extensions, run, defaultTools: [(compile ?? run)[0]] }];
    const known = table.map((language) => language.name).join(', ');
    throw new ReefError(
      `${configName}: "languages.${name}" is not built in (${known}), so it needs "extensions" and "run".`,
    );
  });
  return [...added, ...table];
}

export function languageOf(path: string, languages: Language[]): Language | undefined {
  const extension = extname(path).toLowerCase();
  return languages.find(({ extensions }) => extensions.some((own) => own.toLowerCase() === extension));
}
