// A problem's programs as the files of Kattis programs, which build and run without Reef.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { assetPath } from '@reef/core/assets';
import { ReefError } from '@reef/core/errors';
import { findMainClass } from '@reef/languages/java/main-class';
import { callChecker } from '@reef/languages/script/entry';
import {
  contentOf,
  fillConstants,
  isHeader,
  languageFor,
  readSource,
  routeOfPart,
  type SourceFile,
} from '@reef/languages/source-file';
import type { Helper, Problem } from '@reef/problem/problem';
import type { HelperRole } from '@reef/problem/settings';
import type { Session } from '../judge/session.ts';

/** A program's files by name, with its main one first. */
export type ProgramFiles = [name: string, content: string | Buffer][];

const EXTENSIONS: Record<string, string | undefined> = { c: '.c', cpp: '.cpp', python: '.py', script: '.js' };
const UNIT = /\.(c|cc|cpp|cxx|c\+\+)$/i;
const MODULE = /\.(py|[cm]?[jt]s)$/i;

const VALIDATE_BY_DESCRIPTION = `
try {
  module.exports.default.parse(require('fs').readFileSync(0, 'utf8'));
  process.exitCode = 42;
} catch (error) {
  console.error(error.message);
  process.exitCode = 43;
}
`;

/** Headers and modules go inside the source, where its language allows. */
export async function programFiles(session: Session, problem: Problem, source: SourceFile): Promise<ProgramFiles> {
  const { kind = 'other' } = languageFor(source, problem.workspace.languages) ?? {};
  const { path, parts = [] } = source;
  const asItIs = (part: string): ProgramFiles[number] => [routeOfPart(source, part), contentOf(source, part)];
  const extension = EXTENSIONS[kind];
  if (kind === 'java')
    return [[findMainClass(await readSource(path)).fileName, await readSource(path)], ...parts.map(asItIs)];
  if (extension === undefined) return [[basename(path), contentOf(source, path)], ...parts.map(asItIs)];
  const bundled = async (file: string) => (await session.bundle(problem, { ...source, path: file })).code;
  const files: ProgramFiles = [[`main${extension}`, await bundled(path)]];
  for (const part of parts.filter((one) => !isHeader(one) && !MODULE.test(one)))
    files.push(UNIT.test(part) ? [`part-${basename(part)}`, await bundled(part)] : asItIs(part));
  return files;
}

/** A helper that follows another protocol gets what translates it. */
export async function helperFiles(
  session: Session,
  problem: Problem,
  helper: Helper,
  role: HelperRole,
): Promise<ProgramFiles> {
  const files = await programFiles(session, problem, helper);
  if (helper.protocol === 'kattis') return files;
  const [[name, code], ...others] = files;
  const translator = (extension: string) =>
    fillConstants(readFileSync(assetPath(`templates/kattis/protocol${extension}`), 'utf8'), {
      role: helper.protocol === 'function' ? 'function' : role,
    });
  if (name === 'main.c' || name === 'main.cpp') return [...files, [name.replace('main', 'protocol'), translator('.c')]];
  if (name === 'main.py') return [[name, translator('.py')], ['program.py', code], ...others];
  if (name !== 'main.js')
    throw new ReefError(
      `${session.context.show(helper.path)} follows testlib's protocol, which Reef translates only in C, C++, Python and JavaScript.`,
    );
  const script =
    helper.protocol === 'function'
      ? `${code}\n${callChecker('module.exports')}`
      : String(code).replace(/^(['"]use strict['"];\n?)?/, (strict) => strict + translator('.cjs'));
  return [[name, script], ...others];
}

export async function descriptionValidator(session: Session, problem: Problem, path: string): Promise<ProgramFiles> {
  return [['main.js', (await session.bundle(problem, { path })).code + VALIDATE_BY_DESCRIPTION]];
}
