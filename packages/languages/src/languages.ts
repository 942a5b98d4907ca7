import { extname } from 'node:path';
import { assetPath } from '@reef/core/assets';
import type { Env } from '@reef/core/context';
import { FileError } from '@reef/core/errors';
import * as z from 'zod/mini';

const words = z.array(z.string());

/** A row of the table, as reef.config.json gives it. For a built-in language, each field replaces the built-in one. */
export const languageSettings = z.partial(
  z.strictObject({
    extensions: z
      .array(z.string().check(z.regex(/^\.[^./\\]+$/, 'expected an extension such as ".go"')))
      .check(z.minLength(1)),
    tool: z.string().check(z.minLength(1)),
    flags: words,
    versionArgs: words,
    compile: words.check(z.minLength(1)),
    run: words.check(z.minLength(1)),
    emptyProgram: z.string(),
    allowance: z.strictObject({
      timeFactor: z.optional(z.number().check(z.minimum(1))),
      extraMs: z.optional(z.number().check(z.minimum(0))),
      memoryFactor: z.optional(z.number().check(z.minimum(1))),
      extraMb: z.optional(z.number().check(z.minimum(0))),
    }),
  }),
);

type Settings = z.infer<typeof languageSettings>;

export interface Language extends Settings {
  name: string;
  /** Picks the adapter. A `standalone` source reads no other file, and of an `other` nothing is known. */
  kind: 'script' | 'c' | 'cpp' | 'python' | 'java' | 'rust' | 'standalone' | 'other';
  /** The language that runs the same sources, if more slowly. */
  standIn?: string;
  extensions: string[];
  /** Programs to look for, in order, when `tool` is not set. */
  defaultTools: (string | undefined)[];
  run: string[];
  /** For a compiler that is slow to say its version: a file, from above its `bin` folder, that changes with it. */
  versionFile?: string;
  /** What its runtime prints for an uncaught error, whose exit code would read as a checker's "wrong answer". */
  crashSign?: RegExp;
  /** What it prints for an uncaught error that ends only one thread, and leaves the exit code 0. */
  threadCrashSign?: RegExp;
  /** What it prints when the heap that Reef gave it is full. */
  fullHeapSign?: RegExp;
  /** What its run-time checks cost, as a clause. */
  debugCost?: string;
  /** Whether a process draws a hash seed or its addresses as it starts, so that all its forks have the same. */
  isSeededAtStart?: boolean;
  /** Whether a checker with this text defines `check` for Reef to call, and is no program of its own. */
  isCheckFunction?(text: string): boolean;
}

export const DEEP_STACK = assetPath('runtime/deep-stack.cjs');

const NODE = {
  kind: 'script',
  defaultTools: [process.execPath],
  run:
    process.platform === 'win32'
      ? ['{tool}', '--max-old-space-size={memoryMb}', '{flags}', DEEP_STACK, '{threadStackMb}', '{output}']
      : ['{tool}', '--stack-size={stackKb}', '--max-old-space-size={memoryMb}', '{flags}', '{output}'],
  emptyProgram: '\n',
  allowance: { timeFactor: 3, extraMs: 2000, memoryFactor: 2 },
  crashSign: /^Node\.js v\d+/m,
  fullHeapSign: /^FATAL ERROR: .*JavaScript heap out of memory/m,
  // Never guess testlib for a script: one that only defines functions exits 0, which would accept everything.
  isCheckFunction: () => true,
} satisfies Partial<Language>;

const SANITIZER_COST = 'the build is not optimised, and its sanitizers take time and memory';

const GCC = {
  compile: ['{tool}', '{flags}', '{includes}', '-MD', '-MF', '{depfile}', '-o', '{output}', '{source}', '-lm'],
  run: ['{output}'],
  emptyProgram: 'int main(void) { return 0; }\n',
  debugCost: SANITIZER_COST,
  isSeededAtStart: true,
};

const PYTHON = {
  kind: 'python',
  compile: [
    '{tool}',
    '-IS',
    '-c',
    'import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], "rb").read(), sys.argv[2], "exec")',
    '{source}',
    '{name}',
  ],
  run: ['{tool}', '-B', '-X', 'utf8', '{flags}', '{source}'],
  emptyProgram: '\n',
  isSeededAtStart: true,
  crashSign: /^Traceback \(most recent call last\)/m,
  isCheckFunction: (text: string) => /^def check\s*\(/m.test(text) && !/\bargv\b|\bargparse\b/.test(text),
} satisfies Partial<Language>;

/** The serial collector and a small first heap keep resident memory near what the program really holds. */
const JVM = [
  '{java}',
  '-XX:+UseSerialGC',
  '-XX:-UsePerfData',
  '-Xms8m',
  '-Xmx{heapMb}m',
  '-Xss{threadStackMb}m',
  '{debug}',
  '{tempFolder}',
  ...['file', 'stdout', 'stderr'].map((stream) => `-D${stream}.encoding=UTF-8`),
  '-DONLINE_JUDGE=1',
  '-DBOJ=1',
];
/** A compiler is done before the optimiser or a parallel collector would pay. */
const BRIEF_JVM = ['-J-XX:TieredStopAtLevel=1', '-J-XX:+UseSerialGC'];
const ON_THE_JVM = {
  allowance: { timeFactor: 2, extraMs: 1000, memoryFactor: 2, extraMb: 16 },
  crashSign: /^Exception in thread "/m,
  threadCrashSign: /Exception in thread ".*" \S/,
  // A thread that the system refuses is an OutOfMemoryError too, and has nothing to do with the heap.
  fullHeapSign:
    /(Exception in thread ".*"|^Exception:|^Caused by:) java\.lang\.OutOfMemoryError(?!: unable to create)/m,
  debugCost: 'assertions are run',
  versionArgs: ['-version'],
};

function builtIn({ CC, CXX, JAVA_HOME }: Env): Language[] {
  return [
    { ...NODE, name: 'typescript', extensions: ['.ts', '.mts', '.cts'] },
    { ...NODE, name: 'javascript', extensions: ['.js', '.mjs', '.cjs'] },
    {
      ...GCC,
      name: 'c',
      kind: 'c',
      extensions: ['.c'],
      defaultTools: CC ? [CC] : ['gcc', 'cc', 'clang'],
      flags: ['-O2', '-std=gnu11'],
    },
    {
      ...GCC,
      name: 'cpp',
      kind: 'cpp',
      extensions: ['.cpp', '.cc', '.cxx', '.c++'],
      defaultTools: CXX ? [CXX] : ['g++', 'c++', 'clang++'],
      flags: ['-O2'],
      debugCost: `${SANITIZER_COST}.\nChecked containers also make each lower_bound, upper_bound, binary_search and priority_queue operation take linear time`,
      emptyProgram: '#include <iostream>\nint main() { std::cout.flush(); }\n',
    },
    {
      ...PYTHON,
      name: 'python',
      extensions: ['.py', '.py3'],
      defaultTools: process.platform === 'win32' ? ['python', 'py', 'python3'] : ['python3', 'python'],
      allowance: { timeFactor: 3, extraMs: 2000, memoryFactor: 2, extraMb: 32 },
    },
    {
      ...PYTHON,
      name: 'pypy',
      extensions: ['.pypy', '.py'],
      defaultTools: ['pypy3'],
      standIn: 'python',
      allowance: { timeFactor: 3, extraMs: 2000, memoryFactor: 2, extraMb: 128 },
    },
    {
      ...ON_THE_JVM,
      name: 'java',
      kind: 'java',
      extensions: ['.java'],
      defaultTools: [JAVA_HOME && `${JAVA_HOME}/bin/javac`, 'javac'],
      versionFile: 'release',
      compile: [
        '{tool}',
        '-encoding',
        'UTF-8',
        ...BRIEF_JVM,
        '-cp',
        '{folder}',
        '{flags}',
        '-d',
        '{folder}',
        '{source}',
      ],
      run: [...JVM, '-cp', '{folder}', '{mainClass}'],
      emptyProgram: 'public class Main { public static void main(String[] args) {} }\n',
    },
    {
      ...ON_THE_JVM,
      name: 'kotlin',
      kind: 'standalone',
      extensions: ['.kt'],
      defaultTools: ['kotlinc'],
      versionFile: 'lib/kotlin-compiler.jar',
      versionArgs: [...BRIEF_JVM, '-version'],
      compile: ['{tool}', ...BRIEF_JVM, '-nowarn', '{flags}', '{source}', '-include-runtime', '-d', 'main.jar'],
      run: [...JVM, '-jar', '{folder}/main.jar'],
      emptyProgram: 'fun main() {}\n',
    },
    {
      name: 'go',
      kind: 'standalone',
      extensions: ['.go'],
      defaultTools: ['go'],
      versionArgs: ['version'],
      compile: ['{tool}', 'build', '-trimpath', '{flags}', '-o', '{output}', '{source}'],
      run: ['{output}'],
      emptyProgram: 'package main\n\nfunc main() {}\n',
      allowance: { extraMs: 2000, extraMb: 512 },
    },
    {
      name: 'rust',
      kind: 'rust',
      allowance: { extraMb: 16 },
      extensions: ['.rs'],
      defaultTools: ['rustc'],
      flags: ['-O'],
      debugCost: 'overflow checks and debug assertions are run',
      isSeededAtStart: true,
      compile: ['{tool}', '{flags}', '--crate-name=main', '--emit=link={output},dep-info={depfile}', '{source}'],
      run: ['{output}'],
      emptyProgram: 'fn main() {}\n',
    },
  ];
}

/** The built-in languages with the config's changes. Its own languages come first, so they can take an extension over. */
export function languageTable(settings: Record<string, Settings>, configPath: string, env: Env): Language[] {
  // A row that describes a whole language keeps its meaning when Reef gains one of that name.
  const isWhole = ({ name }: Language) =>
    ['pypy', 'kotlin', 'go'].includes(name) && settings[name]?.extensions && settings[name].run;
  const table = builtIn(env).flatMap((language) =>
    isWhole(language) ? [] : { ...language, ...settings[language.name] },
  );
  const added = Object.entries(settings).flatMap(([name, row]): Language[] => {
    if (table.some((language) => language.name === name)) return [];
    const { extensions, run, compile } = row;
    if (extensions && run)
      return [{ ...row, name, kind: 'other', extensions, run, defaultTools: [(compile ?? run)[0]] }];
    const known = table.map((language) => language.name).join(', ');
    throw new FileError(
      configPath,
      (file) => `${file}: "languages.${name}" is not built in (${known}), so it needs "extensions" and "run".`,
    );
  });
  return [...added, ...table];
}

export function languageOf(path: string, languages: Language[]): Language | undefined {
  const extension = extname(path).toLowerCase();
  return languages.find(({ extensions }) => extensions.some((own) => own.toLowerCase() === extension));
}
