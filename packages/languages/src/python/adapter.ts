import { writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { assetPath } from '@reef/core/assets';
import { decodeText, encodingOf } from '@reef/core/decode-text';
import { hashOf } from '@reef/core/hash';
import { readBytes } from '@reef/core/read-file';
import type { Adapter } from '../adapter.ts';
import type { Refusal } from '../compiler.ts';
import { buildResult, naming, runCompiler } from '../compiler.ts';
import { withFrames } from '../frames/expand.ts';
import { CompileError, SOURCE_LIMIT_MB } from '../program.ts';
import { findLocalModules, importedNames } from './imports.ts';
import { pythonSampler } from './sampler.ts';
import { pythonSubmission } from './submission.ts';

const COPY_NAME = 'Main.py';
/** A declaration that is no longer true of a converted copy. */
const OLD_CODING = /^((?:.*\r?\n)?[ \t]*#.*?coding[:=][ \t]*)(?:(?:cp|ms)949|euc[-_]?kr|utf[-_]?16[-\w]*)/i;
const OWN_FRAME = /^ {2}File ".*[\\/]runtime[\\/](?:\w+[\\/])?\w+\.py", line \d+.*\r?\n(?: {4}.*\r?\n)*/gm;

/**
 * Python. Building only checks the syntax of a copy, which is converted to UTF-8 only if Python refuses its bytes.
 * runtime/launch.py runs that copy as if it were the user's file, and reads the user's modules where they lie, so no
 * build can go stale.
 */
export const pythonAdapter: Adapter = {
  searchedPaths: (_language, { context }) => context.foldersIn('PYTHONPATH'),
  callsFunctions: () => true,
  bundle: ({ path, includeFolders = [] }, _language, { context }) =>
    pythonSubmission(path, [...context.foldersIn('PYTHONPATH'), dirname(path), ...includeFolders]),

  async build(job) {
    const { path, includeFolders = [] } = job.source;
    const { context } = job.settings;
    const pythonPath = context.foldersIn('PYTHONPATH');
    const bytes = readBytes(path, SOURCE_LIMIT_MB);
    const text = await decodeText(bytes);
    const framed = withFrames(job, 'python', text);
    const { folder, facts } = await job.settings.cache.entry<Refusal>(hashOf(job.recipe, bytes), async (draft) => {
      const checkCopy = (content: Buffer | string) => {
        writeFileSync(join(draft, COPY_NAME), content);
        return runCompiler(job, draft, { source: join(draft, COPY_NAME), name: COPY_NAME });
      };
      if (framed) return buildResult({ failure: await checkCopy(framed.replace(OLD_CODING, '$1utf-8')) });
      const failure = await checkCopy(bytes);
      const mayConvert = failure !== undefined && encodingOf(bytes) !== 'utf-8';
      return buildResult({ failure: mayConvert ? await checkCopy(text.replace(OLD_CODING, '$1utf-8')) : failure });
    });

    if (facts.failure !== undefined) throw new CompileError(naming(context.show(path), COPY_NAME)(facts.failure));

    const folders = [dirname(path), ...includeFolders];
    const { found, probed } = await findLocalModules(path, [...pythonPath, ...folders]);
    const dependencies = [path, ...[...found.values()].flat()];
    const mode = job.role === 'checker' ? 'checker' : job.function ? `function:${job.function}` : 'script';
    // A server imports these once for all its runs, so none may be a module of the user's.
    const imports = [...importedNames(text), ...(job.function ? ['json'] : [])].filter((name) => !found.has(name));
    const printer = framed ? [assetPath('runtime/frames')] : [];
    return {
      folder,
      dependencies,
      watched: [...dependencies, ...probed],
      values: { source: assetPath('runtime/launch.py') },
      env: {
        REEF_PYTHON: [mode, join(folder, COPY_NAME), path, ...folders, ...printer].join('\x1f'),
        ...(job.toolchain.userBase && { PYTHONUSERBASE: job.toolchain.userBase }),
        ...(pythonPath.length > 0 && { PYTHONPATH: pythonPath.join(delimiter) }),
      },
      serve: async (cold) =>
        process.platform === 'linux' ? { ...cold, env: { ...cold.env, REEF_IMPORTS: imports.join(' ') } } : undefined,
      sampler: (cold) => pythonSampler(job, cold),
      tidy: (said) => said.replace(OWN_FRAME, '').replaceAll(path, context.show(path)),
    };
  },
};
