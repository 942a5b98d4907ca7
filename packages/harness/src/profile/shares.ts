import { groupBy } from '@reef/core/memo';
import type { Sample } from '@reef/languages/sampler';
import { readSource } from '@reef/languages/source-file';
import { type FunctionShare, HOT_SHARE, type LineShare, type ProfileDocument } from '@reef/results/profile-document';
import { type ParsedKind, ParsedSource } from '../edits/syntax.ts';
import { functionsOf } from './functions.ts';
import { weightOf } from './take-samples.ts';
import { adviceFor } from './traps.ts';

export type Shares = Pick<ProfileDocument, 'lines' | 'functions' | 'sources'>;

/** Adds samples up by line and by function. `show` names a file. */
export async function sharesOf(samples: Sample[], kind: ParsedKind, show: (path: string) => string): Promise<Shares> {
  const total = weightOf(samples);
  const lines: LineShare[] = [];
  const functions: FunctionShare[] = [];
  const sources: [string, string][] = [];
  for (const [path, inFile] of groupBy(samples, ({ place }) => place?.path)) {
    if (path === undefined) continue;
    const file = show(path);
    const source = await ParsedSource.parse(await readSource(path), kind);
    const functionAt = functionsOf(source);
    const own = [...groupBy(inFile, ({ place }) => place?.line as number)].map(([line, onLine]) => {
      const share = weightOf(onLine) / total;
      const text = source.textOf(source.lineAt(line));
      return { file, line, share, advice: share >= HOT_SHARE ? adviceFor(kind, text, source.text) : undefined };
    });
    for (const inFunction of groupBy(own, ({ line }) => JSON.stringify(functionAt(line))).values()) {
      const share = inFunction.reduce((sum, one) => sum + one.share, 0);
      functions.push({ file, ...functionAt(inFunction[0].line), share });
    }
    lines.push(...own);
    sources.push([file, source.text]);
  }
  const largestFirst = (a: LineShare, b: LineShare) => b.share - a.share;
  return {
    lines: lines.sort(largestFirst),
    functions: functions.sort(largestFirst),
    sources: Object.fromEntries(sources),
  };
}
