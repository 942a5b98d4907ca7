// Checks that several languages share. Those with an optional toolchain make them in the slow tests.
import { testExitCode } from '@reef/results/exit-codes';
import { folder, ONE_CASE, testWith, under } from '@reef/test-support';
import iconv from 'iconv-lite';
import { expect } from 'vitest';
import { judge, reefIn } from './engine.ts';

/** `source` must print 똠방. */
export function testAwkwardSource(extension, tool, source) {
  testWith(tool)(
    `.${extension} works in CP949 and under any name, and a syntax error is CE in every cell`,
    async () => {
      const cases = { 'cases/1.in': '', 'cases/1.out': '똠방\n', 'cases/2.in': '', 'cases/2.out': '똠방\n' };
      const root = folder(
        under(`문제 "1" $x`, {
          ...cases,
          [`solvers/-풀이 'a' #1;.${extension}`]: iconv.encode(source, 'cp949'),
          [`solvers/bad.${extension}`]: 'not ( a program',
        }),
      );
      const { results } = await (await reefIn(root)).test({ problems: [`문제 "1" $x`] });
      expect(results.map(({ verdict }) => verdict)).toEqual(['AC', 'AC', 'CE', 'CE']);
    },
  );
}

/** Judges solvers that print 3 with and without run-time checks. `messages` and `said` come from the checked run. */
export async function debugThenJudge(solvers) {
  const { cells, warnings, root } = await judge({ ...ONE_CASE, ...solvers }, { debug: true });
  return {
    messages: Object.fromEntries(Object.entries(cells).map(([name, { detail }]) => [name, detail?.message])),
    said: warnings.map(({ message }) => message).join('\n'),
    plainExitCode: testExitCode(await (await reefIn(root)).test()),
  };
}
