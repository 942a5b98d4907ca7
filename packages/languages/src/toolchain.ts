import { execFile } from 'node:child_process';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import type { Cache } from '@reef/core/cache/cache';
import { stampOf } from '@reef/core/cache/file-state';
import type { Context } from '@reef/core/context';
import { hashOf } from '@reef/core/hash';
import { isFile, realPath, statIfPresent } from '@reef/core/paths';
import { findFirstProgram } from '@reef/runner/find-program';
import { runTool } from '@reef/runner/run-tool';
import type { BuildSettings } from './build-settings.ts';
import { INCLUDE_VARIABLES } from './c/flags.ts';
import type { Language } from './languages.ts';
export interface FoundToolchain {
  found: true;
  tool: string;
  version: string;
  /** Changes whenever builds might. */
  identity: string;
  java?: string;
  /** Where `pip install --user` puts packages. */
  userBase?: string;
  /** Where it finds its installed packages, which need not be beside it. */
  packageFolders?: string[];
}

export type Toolchain = FoundToolchain | { found: false; message: string };

interface Answer {
  failed: boolean;
  said: string;
}

/** A version manager's shim is a shell script that would be timed along with the solver, so this finds what it starts. */
const ASK_PYTHON =
  'import site, sys; print("Python", *sys.version.split()); print(site.getuserbase()); print(*sys.path[1:], sep="\\t"); print(sys.executable)';

/** Asks the language's compiler or interpreter who it is. */
export async function findToolchain(language: Language, settings: BuildSettings): Promise<Toolchain> {
  const { context, sharedCache, configFolder } = settings;
  const names = language.tool ? [language.tool] : language.defaultTools;
  const path = findFirstProgram(context, names, configFolder);
  if (path === undefined) {
    const wanted = names.filter(Boolean).join(' or ');
    return {
      found: false,
      message: `${wanted} was not found, so ${language.name} cannot be judged. Install it, or set "languages.${language.name}.tool" in reef.config.json.`,
    };
  }
  if (path === process.execPath)
    return { found: true, tool: path, version: `Node ${process.version}`, identity: process.version };

  const isPython = language.kind === 'python';
  const args = isPython ? ['-X', 'utf8', '-c', ASK_PYTHON] : (language.versionArgs ?? ['--version']);
  const onJvm = language.run.includes('{java}');
  const javaHome = context.env.JAVA_HOME && join(context.env.JAVA_HOME, 'bin/java');
  const java = onJvm ? findFirstProgram(context, [join(dirname(realPath(path)), 'java'), javaHome, 'java']) : undefined;
  const versionFile = language.versionFile && join(realPath(path), '../..', language.versionFile);
  const { failed, said } = await (versionFile && isFile(versionFile) && java
    ? askOnce(context, sharedCache, path, args, [versionFile, realPath(java)])
    : askVersion(context, path, args));
  if (failed && language.kind !== 'other')
    return {
      found: false,
      message: `${path} does not work, so ${language.name} cannot be judged: ${said.split('\n')[0]}`,
    };
  const lines = said.trim().split(/\r?\n/);
  const [userBase, modulePath, tool] = isPython ? lines.splice(-3) : [undefined, undefined, path];
  if (onJvm && java === undefined) return { found: false, message: `${basename(path)} was found, but java was not.` };
  const variables = [...INCLUDE_VARIABLES, 'LIBRARY_PATH'].map((name) => context.env[name]);
  const identity = [...lines, statIfPresent(tool)?.size, ...variables].join('\n');
  return {
    found: true,
    tool,
    version: failed ? 'version unknown' : lines[0],
    identity,
    java,
    userBase,
    packageFolders: modulePath?.split('\t'),
  };
}

/** kotlinc takes seconds to answer, and the matrix asks every language. An answer is kept until `files` change. */
async function askOnce(context: Context, cache: Cache, path: string, args: string[], files: string[]): Promise<Answer> {
  const recipe = hashOf('version', path, ...args, stampOf([path, ...files]));
  const kept = cache.find<Answer>(recipe);
  if (kept) return kept.facts;
  const answer = await askVersion(context, path, args);
  if (!answer.failed) await cache.entry(recipe, async () => ({ facts: answer })).catch(() => {});
  return answer;
}

/** Every run pays for this, so it goes without execa, which takes longer to load than a compiler takes to answer. */
async function askVersion(context: Context, path: string, args: string[]): Promise<Answer> {
  if (/\.(cmd|bat)$/i.test(path))
    return runTool(context, path, args).then(({ failed, stdout, stderr }) => ({ failed, said: stdout || stderr }));
  context.throwIfStopped();
  const options = { cwd: context.cwd, env: context.env, timeout: 60_000, windowsHide: true };
  const asking = promisify(execFile)(path, args, options);
  asking.child.stdin?.end();
  const answer = await context
    .own(asking, () => asking.child.kill('SIGKILL'))
    .then(
      ({ stdout, stderr }) => ({ failed: false, said: stdout || stderr }),
      ({ stdout, stderr, message }) => ({ failed: true, said: stdout || stderr || message }),
    );
  context.throwIfStopped();
  return answer;
}
