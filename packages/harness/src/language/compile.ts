import { isUtf8 } from 'node:buffer';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { execa } from 'execa';
import { ReefError } from '../core/errors.ts';
import { listFiles } from '../core/list-files.ts';
import { isFile, isInside } from '../core/paths.ts';
import { decodeText, readBytes, wideEncoding } from '../core/read-file.ts';
import type { Built } from './build-cache.ts';
import { findMainClass } from './java-main.ts';
import { type Language, languageOf } from './languages.ts';
import { CompileError, fillCommand, SOURCE_LIMIT_MB } from './program.ts';
import { standardFlag } from './toolchain.ts';

const COMPILE_LIMIT_MS = 120_000;
export const OUTPUT_NAME = process.platform === 'win32' ? 'main.exe' : 'main';

export interface CompileJob {
  path: string;
  language: Language;
  tool: string;
  includeFolders: string[];
  /** The C++ standard to try first. */
  standard?: number;
}

export interface CompileFacts {
  /** The name of the copy in the build's folder, if the source is not used where it lies. */
  copy?: string;
  mainClass?: string;
}

/** Builds a source file into `folder` with its language's `compile` command, if there is one. */
export async function compile(job: CompileJob, folder: string): Promise<Built<CompileFacts>> {
  const { path, language, tool } = job;
  const facts = await prepareSource(job, folder);
  const depfile = join(folder, 'main.d');
  const values = {
    tool,
    folder,
    depfile,
    name: basename(path),
    source: facts.copy ? join(folder, facts.copy) : path,
    output: join(folder, OUTPUT_NAME),
    includes: ['-iquote', dirname(path), ...job.includeFolders.flatMap((include) => ['-I', include])],
  };
  const failures: string[] = [];
  for (const standard of language.compile ? standardsToTry(job) : []) {
    const flags = [...(standard ? await standardFlag(tool, standard) : []), ...(language.flags ?? [])];
    const failure = await runCompiler(fillCommand(language.compile as string[], { ...values, flags }), folder);
    if (failure === undefined) {
      failures.length = 0;
      break;
    }
    failures.push(failure.replaceAll(values.source, path));
  }
  if (failures.length > 0) throw new CompileError(failures[0]);
  // Where the compiler does not say what it read, it may have read any file of the language beside the source.
  const siblings = () =>
    language.kind === 'java' ? [] : listFiles(dirname(path)).filter((file) => languageOf(file, [language]));
  const read = isFile(depfile)
    ? parseDepfile(readFileSync(depfile, 'utf8')).map((file) => resolve(folder, file))
    : siblings();
  return { facts, dependencies: [...new Set([path, ...read.filter((file) => !isInside(folder, file))])] };
}

/** Online judges let people pick a standard, so a source that is not C++17 gets a try as the newest. */
function standardsToTry({ language, standard }: CompileJob): (number | undefined)[] {
  if (language.kind !== 'cpp' || language.flags?.some((flag) => flag.startsWith('-std='))) return [undefined];
  return [...new Set([standard ?? 17, 17, 23])];
}

/** Copies the source when its encoding or its name would trip the compiler. */
async function prepareSource({ path, language }: CompileJob, folder: string): Promise<CompileFacts> {
  const bytes = readBytes(path, SOURCE_LIMIT_MB);
  const text = await decodeText(bytes);
  const copyAs = (copy: string, content: string | Buffer = text) => {
    writeFileSync(join(folder, copy), content);
    return { copy };
  };
  if (language.kind === 'java') {
    const { fileName, mainClass } = findMainClass(text);
    return { ...copyAs(fileName), mainClass };
  }
  if (language.kind === 'python') {
    // Run where it lies, a neighbour named heapq.py would hide the standard module. So its folder goes last on the path.
    copyAs(
      'sitecustomize.py',
      `import sys\nsys.path.append(bytes.fromhex("${Buffer.from(dirname(path)).toString('hex')}").decode())\n`,
    );
    // The copy is UTF-8, whatever the original declares.
    return copyAs('Main.py', text.replace(/^((?:.*\r?\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+/, '$1utf-8'));
  }
  const extension = extname(path);
  const usable = isUtf8(bytes) && !wideEncoding(bytes) && extension === extension.toLowerCase();
  return usable ? {} : copyAs(`Main${extension.toLowerCase()}`);
}

/** Returns what the compiler said, if it refused the source. */
async function runCompiler([program, ...args]: string[], folder: string): Promise<string | undefined> {
  const result = await execa(program, args, {
    cwd: folder,
    reject: false,
    all: true,
    stdin: 'ignore',
    timeout: COMPILE_LIMIT_MS,
  });
  if (!result.failed) return undefined;
  if (result.timedOut) throw new ReefError(`${program} did not finish within ${COMPILE_LIMIT_MS / 1000} s.`);
  if (result.exitCode === undefined && !result.isMaxBuffer)
    throw new ReefError(`${program} broke: ${result.originalMessage || result.signal}.`);
  return result.all;
}

/** The prerequisites of the first rule of a make file. Compilers escape spaces, "#" and "$" there, and nothing else. */
function parseDepfile(text: string): string[] {
  const [rule] = text.replace(/\\\r?\n/g, ' ').split(/\r?\n/);
  const words = rule.slice(rule.search(/:(\s|$)/) + 1).match(/(?:\\ |\S)+/g) ?? [];
  return words.map((word) => word.replace(/\\([ #])/g, '$1').replaceAll('$$', '$'));
}
