import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { assetPath } from '@reef/core/assets';
import { hashOf } from '@reef/core/hash';
import { remembered } from '@reef/core/memo';
import { escapeRegExp } from '@reef/core/regexp';
import { writeAtomically } from '@reef/core/write-file';
import { allowing } from '@reef/runner/confinement';
import type { Launchable } from '@reef/runner/run';
import type { Adapter, BuildJob } from '../adapter.ts';
import type { Refusal } from '../compiler.ts';
import { buildResult, naming, runCompiler } from '../compiler.ts';
import { withFrames } from '../frames/expand.ts';
import { CompileError } from '../program.ts';
import { readSource } from '../source-file.ts';
import { additionsFor } from './additions.ts';
import { findMainClass } from './main-class.ts';
import { buildRuntimeClass, CLASS_WORDS } from './runtime-classes.ts';
import { javaSampler } from './sampler.ts';

const CALLER = 'reef/ReefCall.java';
const CALLER_FRAME = /^\s+at (reef\.ReefCall|java\.base\/(jdk\.internal|java\.lang)\.reflect)\..*\r?\n/gm;
/** What reaches past a class loader, to the process's own streams, files or end. */
const NEEDS_A_PROCESS =
  /FileDescriptor|\/dev\/|\bRuntime\b|\bFile(Out|Wri)\w*|\bnio\b|setProperty|setDefault|\bconsole\b/;

/** Java. The source is copied under the name that javac wants for it. */
export const javaAdapter: Adapter = {
  callsFunctions: () => true,
  async build(job) {
    const { path, parts = [] } = job.source;
    const units = [path, ...parts.filter((part) => /\.java$/i.test(part))];
    const texts = await Promise.all(units.map(readSource));
    const mayServe = !texts.some((text) => NEEDS_A_PROCESS.test(text));
    const { fileName, mainClass, functionClass } = findMainClass(texts[0]);
    const names = units.map((unit, at) => (at === 0 ? fileName : basename(unit)));
    texts[0] = withFrames(job, 'java', texts[0]) ?? texts[0];
    if (job.function) {
      const added = additionsFor(texts, job.function);
      texts[0] = added.source;
      names.push(...added.files.keys());
      texts.push(...added.files.values());
      const caller = readFileSync(assetPath('runtime', basename(CALLER)), 'utf8');
      names.push(CALLER);
      texts.push(caller.replaceAll('{owner}', () => functionClass).replaceAll('{name}', job.function));
    }
    const { folder, facts } = await job.settings.cache.entry<Refusal>(
      hashOf(job.recipe, ...names, ...texts),
      async (draft) => {
        for (const [at, name] of names.entries()) writeAtomically(join(draft, name), texts[at]);
        return buildResult({ failure: await runCompiler(job, draft, { source: names, name: basename(path) }) });
      },
    );
    const tidy = (text: string) => naming(job.settings.context.show(path), fileName)(text).replace(CALLER_FRAME, '');
    if (facts.failure !== undefined) throw new CompileError(tidy(facts.failure));
    const started = job.function ? 'reef.ReefCall' : mainClass;
    const holders = new Map<string, string | undefined>();
    const ownPath = (className: string) =>
      remembered(holders, className, () => units.find((_, at) => declares(texts[at], className)));
    return {
      folder,
      dependencies: units,
      watched: units,
      values: { mainClass: started, source: join(folder, fileName) },
      tidy,
      serve: mayServe ? (cold) => serverFor(job, cold, folder, started) : undefined,
      sampler: (cold) => javaSampler(job, cold, { classes: folder, mainClass: started }, ownPath),
    };
  },
};

/** Whether the text declares the class, or the one around it. */
function declares(text: string, className: string): boolean {
  const outermost = className.replace(/\$.*/, '').replace(/.*\./, '');
  return new RegExp(`\\b(class|interface|enum|record)\\s+${escapeRegExp(outermost)}(?![\\p{L}\\w])`, 'u').test(text);
}

async function serverFor(job: BuildJob, cold: Launchable, classes: string, mainClass: string) {
  const folder = await buildRuntimeClass(job, 'runtime/ReefServer.java');
  if (folder === undefined) return undefined;
  const argv: Launchable['argv'] = (room) => [
    ...cold.argv(room).slice(0, -CLASS_WORDS),
    '-XX:TieredStopAtLevel=1',
    '-cp',
    folder,
    'ReefServer',
    classes,
    mainClass,
  ];
  return { ...allowing(cold, { reads: [folder] }), argv };
}
