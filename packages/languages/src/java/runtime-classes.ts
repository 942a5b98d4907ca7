import { assetPath, BUILD } from '@reef/core/assets';
import { hashOf } from '@reef/core/hash';
import { runCompilerTool } from '@reef/runner/run-tool';
import type { BuildJob } from '../adapter.ts';
import { buildResult, type Refusal } from '../compiler.ts';

/** The words that end Java's usual command. */
export const CLASS_WORDS = 3;

/** The folder with one of Reef's classes. Nothing if this JDK cannot build it, or if the command has been changed. */
export async function buildRuntimeClass({ language, settings, toolchain }: BuildJob, source: string) {
  if (language.run.slice(-CLASS_WORDS).join(' ') !== '-cp {folder} {mainClass}') return undefined;
  const recipe = hashOf(source, BUILD.id, toolchain.identity);
  const { folder, facts } = await settings.sharedCache.entry<Refusal>(recipe, async (draft) => {
    const { failed, all } = await runCompilerTool(settings.context, toolchain.tool, ['-d', draft, assetPath(source)]);
    return buildResult({ failure: failed ? all : undefined });
  });
  return facts.failure === undefined ? folder : undefined;
}
