import { join } from 'node:path';
import { BUILD } from '../core/assets.ts';
import { ReefError } from '../core/errors.ts';
import { hashOf } from '../core/hash.ts';
import { remembered } from '../core/memo.ts';
import { isFile, shownPath } from '../core/paths.ts';
import { checkedSize } from '../core/read-file.ts';
import { writeAtomically } from '../core/write-file.ts';
import { findProgram } from '../process/find-program.ts';
import { cachedBuild } from './build-cache.ts';
import { compile, OUTPUT_NAME } from './compile.ts';
import { type Language, languageOf } from './languages.ts';
import { CompileError, fillCommand, type Program, rethrowAsReefError, roomValues, SOURCE_LIMIT_MB } from './program.ts';
import { buildScript, type ScriptJob } from './script.ts';
import { reefModules } from './script-plugin.ts';
import { findToolchain, type Toolchain } from './toolchain.ts';

export interface BuildOptions extends Omit<ScriptJob, 'path'> {
  role?: 'solver' | 'checker' | 'module';
  includeFolders?: string[];
  standard?: number;
}

/** Turns source files into programs, with one workspace's languages and cache. */
export class Builder {
  private readonly languages: Language[];
  private readonly cacheFolder: string;
  private readonly root?: string;
  private readonly toolchains = new Map<Language, Promise<Toolchain>>();

  constructor({ languages, cacheFolder, root }: { languages: Language[]; cacheFolder: string; root?: string }) {
    this.languages = languages;
    this.cacheFolder = cacheFolder;
    this.root = root;
  }

  toolchain(language: Language): Promise<Toolchain> {
    return remembered(this.toolchains, language, () => findToolchain(language, this.root));
  }

  /** Throws a `CompileError` only when the source is at fault, and a `ReefError` for anything else. */
  async build(path: string, options: BuildOptions = {}): Promise<Program> {
    const language = languageOf(path, this.languages);
    if (language === undefined) throw new ReefError(`No language has the extension of ${shownPath(path)}.`);
    checkedSize(path, SOURCE_LIMIT_MB);
    try {
      return await this.buildAs(language, path, options);
    } catch (error) {
      // Bad flags or half an installation refuse every source, and that is no fault of this one.
      if (error instanceof CompileError) await this.buildEmpty(language);
      throw error;
    }
  }

  /** A program that does nothing, whose run time is the language's start-up. */
  async buildEmpty(language: Language): Promise<Program | undefined> {
    if (language.emptyProgram === undefined) return undefined;
    const path = join(this.cacheFolder, 'empty', hashOf(language.emptyProgram), `empty${language.extensions[0]}`);
    if (!isFile(path)) writeAtomically(path, language.emptyProgram);
    return this.buildAs(language, path, {}).catch(
      rethrowAsReefError(`The ${language.name} toolchain cannot build even an empty program. Check it and its flags.`),
    );
  }

  private async buildAs(language: Language, path: string, options: BuildOptions): Promise<Program> {
    const toolchain = await this.toolchain(language);
    if (!toolchain.found) throw new ReefError(toolchain.message);
    const { tool, identity, java } = toolchain;
    const { root = this.root, role = 'solver', includeFolders = [], standard } = options;
    const recipe = hashOf(BUILD.id, tool, identity, path, JSON.stringify([language, options, reefModules(root)]));
    const launcher = (values: Record<string, string | undefined>): Program['argv'] => {
      const template = fillCommand(language.run, { flags: language.flags ?? [] });
      const [name] = fillCommand(template, { tool, java, ...values });
      const program = findProgram(name, this.root);
      if (program === undefined) throw new ReefError(`${name} cannot be run, so ${language.name} cannot be judged.`);
      const commands = new Map<number, string[]>();
      return (room) =>
        remembered(commands, room.memoryMb, () => [
          program,
          ...fillCommand(template.slice(1), { ...values, ...roomValues(room) }),
        ]);
    };
    if (language.kind === 'script') {
      const job = { ...options, path, root };
      const { folder, facts, dependencies } = await cachedBuild(this.cacheFolder, recipe, (draft) =>
        buildScript(job, role, draft),
      );
      const scriptPath = join(folder, facts.main);
      const modulePath = facts.module && join(folder, facts.module);
      return { language, dependencies, scriptPath, modulePath, argv: launcher({ output: scriptPath }) };
    }
    const compiler = language.compile && fillCommand(language.compile.slice(0, 1), { tool })[0];
    const job = {
      path,
      tool,
      includeFolders,
      standard,
      language: withCompiler(language, compiler && findProgram(compiler, this.root)),
    };
    const { folder, facts, dependencies } = await cachedBuild(this.cacheFolder, recipe, (draft) => compile(job, draft));
    const source = facts.copy ? join(folder, facts.copy) : path;
    return {
      language,
      dependencies,
      argv: launcher({ folder, source, output: join(folder, OUTPUT_NAME), mainClass: facts.mainClass }),
      env: language.kind === 'python' ? { PYTHONPATH: folder } : undefined,
    };
  }
}

/** Compilers run in the build's folder, so one that is named from the workspace's root needs its full path. */
function withCompiler(language: Language, compiler: string | undefined): Language {
  return compiler && language.compile ? { ...language, compile: language.compile.with(0, compiler) } : language;
}
