import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { remembered } from '../core/memo.ts';
import { realPath, statIfPresent } from '../core/paths.ts';
import { findFirstProgram } from '../process/find-program.ts';
import type { Language } from './languages.ts';

export type Toolchain =
  | {
      found: true;
      tool: string;
      version: string /** Changes whenever builds might. */;
      identity: string;
      java?: string;
    }
  | { found: false; message: string };

const PROBE = { reject: false, all: true, timeout: 30_000, stdin: 'ignore' } as const;
const COMPILER_ENV = ['CPATH', 'C_INCLUDE_PATH', 'CPLUS_INCLUDE_PATH', 'LIBRARY_PATH'];

/** Asks the language's compiler or interpreter who it is. `base` is where a relative `tool` starts from. */
export async function findToolchain(language: Language, base?: string): Promise<Toolchain> {
  const names = language.tool ? [language.tool] : language.defaultTools;
  const path = findFirstProgram(names, base);
  if (path === undefined) {
    const wanted = names.filter(Boolean).join(' or ');
    return {
      found: false,
      message: `${wanted} was not found, so ${language.name} cannot be judged. Install it, or set "languages.${language.name}.tool" in reef.config.json.`,
    };
  }
  if (path === process.execPath)
    return { found: true, tool: path, version: `Node ${process.version}`, identity: process.version };
  // A version manager's shim is a shell script that would be timed along with the solver, so find what it starts.
  const args =
    language.kind === 'python'
      ? ['-c', 'import sys; print("Python", sys.version); print(sys.executable)']
      : (language.versionArgs ?? ['--version']);
  const { failed, all, stdout } = await execa(path, args, PROBE);
  if (failed && language.emptyProgram !== undefined && language.kind !== 'other') {
    return {
      found: false,
      message: `${path} does not work, so ${language.name} cannot be judged: ${all.split('\n')[0]}`,
    };
  }
  const lines = (stdout || all).trim().split(/\r?\n/);
  const tool = language.kind === 'python' ? (lines.pop() as string) : path;
  const java = language.kind === 'java' ? findFirstProgram([join(dirname(realPath(path)), 'java'), 'java']) : undefined;
  if (language.kind === 'java' && java === undefined)
    return { found: false, message: 'javac was found, but java was not.' };
  const identity = [...lines, statIfPresent(tool)?.size, ...COMPILER_ENV.map((name) => process.env[name])].join('\n');
  return { found: true, tool, version: failed ? 'version unknown' : lines[0], identity, java };
}

/** Each standard's spellings. Compilers know a standard by its draft name first. */
const STANDARDS: [year: number, names: string[]][] = [
  [26, ['26', '2c']],
  [23, ['23', '2b']],
  [20, ['20', '2a']],
  [17, ['17', '1z']],
  [14, ['14']],
  [11, ['11']],
  [98, ['98']],
];

const probed = new Map<string, Promise<boolean>>();

/** The flag for C++ `year`, or for the newest standard before it that the compiler has. */
export async function standardFlag(compiler: string, year: number): Promise<string[]> {
  const first = Math.max(
    0,
    STANDARDS.findIndex(([known]) => known === year),
  );
  for (const name of STANDARDS.slice(first).flatMap(([, names]) => names)) {
    const flag = `-std=gnu++${name}`;
    const probe = async () => !(await execa(compiler, [flag, '-E', '-x', 'c++', '-'], PROBE)).failed;
    if (await remembered(probed, `${compiler} ${flag}`, probe)) return [flag];
  }
  return [];
}
