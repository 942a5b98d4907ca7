import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { hashOf } from '../../core/hash.ts';
import type { Adapter } from '../adapter.ts';
import type { Refusal } from '../compiler.ts';
import { naming, runCompiler } from '../compiler.ts';
import { CompileError } from '../program.ts';
import { readSource } from '../source-file.ts';
import { findMainClass } from './main-class.ts';

/** Java. The source is copied under the name that javac wants for it. */
export const javaAdapter: Adapter = {
  async build(job) {
    const { path, parts = [] } = job.source;
    const units = [path, ...parts.filter((part) => /\.java$/i.test(part))];
    const texts = await Promise.all(units.map(readSource));
    const { fileName, mainClass } = findMainClass(texts[0]);
    const names = units.map((unit, at) => (at === 0 ? fileName : basename(unit)));
    const { folder, facts } = await job.settings.cache.entry<Refusal>(
      hashOf(job.recipe, ...names, ...texts),
      async (draft) => {
        for (const [at, name] of names.entries()) writeFileSync(join(draft, name), texts[at]);
        return { facts: { failure: await runCompiler(job, draft, { source: names, name: basename(path) }) } };
      },
    );
    const tidy = naming(path, fileName);
    if (facts.failure !== undefined) throw new CompileError(tidy(facts.failure));
    return { folder, dependencies: units, watched: units, values: { mainClass, source: join(folder, fileName) }, tidy };
  },
};
