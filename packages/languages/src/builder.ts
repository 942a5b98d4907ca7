import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { BUILD } from '@reef/core/assets';
import { ChangedMeanwhile } from '@reef/core/cache/cache';
import { stateOf } from '@reef/core/cache/file-state';
import { ReefError } from '@reef/core/errors';
import { hashOf } from '@reef/core/hash';
import { remembered } from '@reef/core/memo';
import { isFile } from '@reef/core/paths';
import { checkedSize } from '@reef/core/read-file';
import { writeAtomically } from '@reef/core/write-file';
import { findProgram } from '@reef/runner/find-program';
import type { Adapter, BuildOptions, Submission } from './adapter.ts';
import type { BuildSettings } from './build-settings.ts';
import { cAdapter } from './c/adapter.ts';
import { denial, OUTPUT_NAME } from './compiler.ts';
import { requirePlainSignature } from './function-call.ts';
import { javaAdapter } from './java/adapter.ts';
import type { Language } from './languages.ts';
import { plainAdapter } from './plain/adapter.ts';
import type { Program } from './program.ts';
import { CompileError, fillCommand, rethrowAsReefError, roomValues, SOURCE_LIMIT_MB, traitsOf } from './program.ts';
import { pythonAdapter } from './python/adapter.ts';
import { Access, type Sandbox } from './sandbox/access.ts';
import { installationOf, toolchainPaths } from './sandbox/toolchain-paths.ts';
import { scriptAdapter } from './script/adapter.ts';
import type { SourceFile } from './source-file.ts';
import { languageFor, madeHeaderFolders, readSource, withConstants } from './source-file.ts';
import type { FoundToolchain, Toolchain } from './toolchain.ts';
import { findToolchain } from './toolchain.ts';

const ATTEMPTS = 3;

const ADAPTERS: Record<Language['kind'], Adapter> = {
  c: cAdapter,
  cpp: cAdapter,
  python: pythonAdapter,
  java: javaAdapter,
  script: scriptAdapter,
  rust: plainAdapter,
  standalone: plainAdapter,
  other: plainAdapter,
};

/** Turns source files into programs, with one workspace's languages and cache. */
export class Builder {
  private readonly settings: BuildSettings;
  private readonly mayPrepare: boolean;
  private readonly toolchains = new Map<Language, Promise<Toolchain>>();

  /** Without `mayPrepare`, no work goes on in the background, where it could disturb a measurement. */
  constructor(settings: BuildSettings, mayPrepare = true) {
    this.settings = settings;
    this.mayPrepare = mayPrepare;
  }

  toolchain(language: Language): Promise<Toolchain> {
    return remembered(this.toolchains, language, () => findToolchain(language, this.settings));
  }

  /** Throws a `CompileError` only when the source is at fault, and a `ReefError` for anything else. */
  async build(source: SourceFile, options: BuildOptions = {}): Promise<Program> {
    const language = await this.languageToUse(source);
    checkedSize(source.path, SOURCE_LIMIT_MB);
    for (let attempt = 1; ; attempt++) {
      try {
        const { finished, sandbox } = await this.finish(source, options.sandbox);
        const program = await this.buildAs(language, finished, { ...options, sandbox });
        if (source.language !== undefined && source.language !== language.name) program.standsInFor = source.language;
        if (finished.path === source.path) return program;
        const own = [source.path, ...(source.parts ?? [])];
        return { ...program, dependencies: own, watched: [...own, ...program.watched] };
      } catch (error) {
        // Bad flags or half an installation refuse every source, and that is no fault of this one.
        if (error instanceof CompileError) await this.buildEmpty(language, options.debug);
        if (!(error instanceof ChangedMeanwhile) || attempt === ATTEMPTS) throw error;
      }
    }
  }

  /** The source with the user's other files inside it, for an online judge. */
  async bundle(source: SourceFile, sandbox?: Sandbox): Promise<Submission> {
    const language = await this.languageToUse(source);
    const { bundle } = ADAPTERS[language.kind];
    if (bundle === undefined)
      throw new ReefError(
        `${this.settings.context.show(source.path)} is not TypeScript, JavaScript, C, C++ or Python, so there is nothing to bundle.`,
      );
    const { finished, sandbox: own } = await this.finish(source, sandbox);
    const submission = await bundle(finished, language, this.settings);
    const access = own && new Access(own, searchedPaths(language, this.settings), finished.path);
    const denied = access && submission.files.find((file) => !access.mayRead(file));
    if (denied) throw denial(source.path, `It includes ${denied}.`);
    return submission;
  }

  /** A program that does nothing, whose run time is the language's start-up. */
  async buildEmpty(language: Language, debug?: boolean): Promise<Program | undefined> {
    if (language.emptyProgram === undefined) return undefined;
    const path = join(
      this.settings.cache.folder,
      'empty',
      hashOf(language.emptyProgram),
      `empty${language.extensions[0]}`,
    );
    if (!isFile(path) || readFileSync(path, 'utf8') !== language.emptyProgram)
      writeAtomically(path, language.emptyProgram);
    const how = debug ? ' with --debug' : '';
    return this.buildAs(language, { path }, { debug }).catch(
      rethrowAsReefError(
        `The ${language.name} toolchain cannot build even an empty program${how}. Check it and its flags.`,
      ),
    );
  }

  /** The source's language, or its stand-in where that will do. */
  async languageToUse(source: SourceFile): Promise<Language> {
    const { languages } = this.settings;
    const language = languageFor(source, languages);
    if (language === undefined) {
      const start = source.language
        ? `There is no language "${source.language}" for`
        : 'No language has the extension of';
      throw new ReefError(`${start} ${this.settings.context.show(source.path)}. Add one in reef.config.json.`);
    }
    const standIn = languages.find(({ name }) => name === language.standIn);
    return standIn && source.mayStandIn && !(await this.toolchain(language)).found ? standIn : language;
  }

  /** The source with what must be filled in or made for it. That lies in the cache, which the sandbox then lets it read. */
  private async finish(source: SourceFile, sandbox?: Sandbox): Promise<{ finished: SourceFile; sandbox?: Sandbox }> {
    const filled = await withConstants(source, this.settings.cache);
    const made = await madeHeaderFolders(source, this.settings.cache);
    const trees = filled === source ? made : [...made, dirname(filled.path)];
    return {
      finished: { ...filled, includeFolders: [...(filled.includeFolders ?? []), ...made] },
      sandbox: sandbox && { ...sandbox, trees: [...sandbox.trees, ...trees] },
    };
  }

  private async buildAs(language: Language, source: SourceFile, options: BuildOptions): Promise<Program> {
    const toolchain = await this.toolchain(language);
    if (!toolchain.found) throw new ReefError(toolchain.message);
    const { settings, mayPrepare } = this;
    settings.context.throwIfStopped();
    const { role = 'solver', debug = false, keepFrames = false, nodePaths } = options;
    const { tool, identity, java } = toolchain;
    const called = options.function;
    if (called !== undefined) {
      if (!ADAPTERS[language.kind].callsFunctions?.(language))
        throw new ReefError(
          `Reef cannot call a function in ${language.name}, as ${this.settings.context.show(source.path)} would need.`,
        );
      requirePlainSignature(await readSource(source.path), called, source.path);
    }
    const stack = process.platform === 'win32' && options.memoryMb;
    const recipe = hashOf(
      BUILD.id,
      tool,
      identity,
      JSON.stringify([
        language,
        role,
        debug,
        keepFrames,
        nodePaths,
        called,
        stack,
        options.converts,
        options.profile,
        options.sandbox?.name,
      ]),
    );
    const access = options.sandbox && new Access(options.sandbox, pathsOf(language, toolchain, settings), source.path);
    const job = { ...options, access, role, source, language, toolchain, settings, recipe, mayPrepare };
    const {
      folder,
      values: placeholders,
      serve,
      sampler,
      isConvertible,
      ...build
    } = await settings.context.own(ADAPTERS[language.kind].build(job));

    const values = { tool, java, folder, output: join(folder, OUTPUT_NAME), source: source.path, ...placeholders };
    const template = fillCommand(language.run, {
      flags: language.flags ?? [],
      debug: debug ? '-ea' : [],
      // The JVM does not read TMPDIR, and a confined one may not write to /tmp.
      tempFolder: access ? '-Djava.io.tmpdir=.' : [],
    });
    const [name] = fillCommand(template, values);
    const program = findProgram(settings.context, name, settings.configFolder);
    if (program === undefined) throw new ReefError(`${name} cannot be run, so ${language.name} cannot be judged.`);
    const commands = new Map<number, string[]>();
    const argv: Program['argv'] = (room) =>
      remembered(commands, room.memoryMb, () => [
        program,
        ...fillCommand(template.slice(1), { ...values, ...roomValues(room) }),
      ]);
    const confinement = access?.confinement(build.dependencies, [folder], await readSource(source.path));
    const cold = { argv, env: build.env, confinement };
    let converted: Promise<Program | undefined> | undefined;
    const convert = () => {
      converted ??= this.buildAs(language, source, { ...options, converts: true }).catch((error) =>
        error instanceof CompileError ? undefined : Promise.reject(error),
      );
      return converted;
    };
    return {
      ...build,
      converted: isConvertible ? convert : undefined,
      ...traitsOf(language, options),
      language,
      argv,
      confinement,
      builtFile: isFile(values.output) ? values.output : undefined,
      identity: hashOf(basename(folder), ...build.dependencies.slice(1).map((file) => stateOf([file]))),
      serve: serve && !debug ? () => serve(cold) : undefined,
      sampler: sampler && options.profile ? () => sampler(cold) : undefined,
    };
  }
}

export function canBundle({ kind }: Language): boolean {
  return ADAPTERS[kind].bundle !== undefined;
}

/** The folders and files outside the sources' own that the language's flags and the environment name. */
export function searchedPaths(language: Language, settings: BuildSettings): string[] {
  return ADAPTERS[language.kind].searchedPaths?.(language, settings) ?? [];
}

/** All that a language needs to build and to run. */
function pathsOf(language: Language, toolchain: FoundToolchain, settings: BuildSettings): string[] {
  const { context, configFolder } = settings;
  const runtime = findProgram(context, language.run[0], configFolder);
  return [
    ...toolchainPaths(context, language, toolchain),
    ...(runtime ? installationOf(context, runtime) : []),
    ...searchedPaths(language, settings),
  ];
}
