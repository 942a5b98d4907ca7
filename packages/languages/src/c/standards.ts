import { ReefError } from '@reef/core/errors';
import { hashOf } from '@reef/core/hash';
import { runTool } from '@reef/runner/run-tool';
import type { BuildJob } from '../adapter.ts';

export const DEFAULT_STANDARD = 17;

/** Each standard's spellings. Compilers know a standard by its draft name first. */
const STANDARDS: [year: number, names: string[]][] = [
  [26, ['26', '2c']],
  [23, ['23', '2b']],
  [20, ['20', '2a']],
  [17, ['17', '1z']],
  [14, ['14']],
  [11, ['11']],
  [98, ['98']],
];

/** An error that no standard mends, unless it comes of syntax that is only new. */
const PLAIN_ERROR =
  /expected .{0,12}['‘][;,})\]]['’]|missing terminating|stray|at end of input|No such file|file not found/;
const NEW_SYNTAX =
  /\b(requires|concept|consteval|constinit|co_\w+|using\s+enum|this\s+auto|explicit\s*\()|<=>|\]\s*<|\[\w+, *\w+\]\s*[^\s=:]/;
/** Names that newer standards took over, and features that they dropped. */
const OLD_STYLE =
  /ambiguous|redeclared|redefinition|conflict|random_shuffle|auto_ptr|register|dynamic exception|bind(1st|2nd)|ptr_fun|mem_fun|ary_function|type ['‘]?bool|invocable as const/;

/** The standards that might take a source which one has refused with `failure`. */
export function standardsAfter(failure: string, source: string): number[] {
  const errors = failure.split('\n').filter((line) => line.includes('error'));
  if (PLAIN_ERROR.test(errors[0] ?? '') && !NEW_SYNTAX.test(source)) return [];
  const said = errors.join('\n');
  return [DEFAULT_STANDARD, ...(OLD_STYLE.test(said) ? [14] : []), ...(/\bgets\b/.test(said) ? [11] : []), 23];
}

/** The flag for C++ `year`, or for the newest standard before it that the compiler has. */
export async function standardFlag({ toolchain, settings }: BuildJob, year: number): Promise<string[]> {
  const first = Math.max(
    0,
    STANDARDS.findIndex(([known]) => known === year),
  );
  const recipe = hashOf('standard', toolchain.tool, toolchain.identity, String(year));
  const { facts } = await settings.sharedCache.entry(recipe, async () => {
    for (const name of STANDARDS.slice(first).flatMap(([, names]) => names)) {
      const flag = `-std=gnu++${name}`;
      const { failed, stderr, signal } = await runTool(settings.context, toolchain.tool, [
        flag,
        '-E',
        '-x',
        'c++',
        '-',
      ]);
      if (!failed) return { facts: [flag] };
      // Any other failure says nothing of the flag, and would leave an older standard in the cache for good.
      if (!stderr.includes(flag))
        throw new ReefError(`${toolchain.tool} broke: ${stderr.split('\n')[0] || signal || 'no message'}`);
    }
    throw new ReefError(`${toolchain.tool} knows no C++ standard.`);
  });
  return facts;
}
