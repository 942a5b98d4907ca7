// Cases and settings in the encodings and layouts that people save them in.
import { symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { testExitCode } from '@reef/results/exit-codes';
import { folder, ONE_CASE, SUM, snapshot } from '@reef/test-support';
import { describe, expect, test } from 'vitest';
import { judge, reefIn } from './engine.ts';

const problem = { 'solvers/reference.js': SUM, ...ONE_CASE };

describe('files as people save them', () => {
  const echo = 'process.stdout.write(require("fs").readFileSync(0, "utf8") === "한 1\\n2\\n" ? "좋아\\n3\\n" : "no");';
  const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
  const forms = {
    crlf: (text) => text.replaceAll('\n', '\r\n'),
    cr: (text) => text.replaceAll('\n', '\r'),
    mark: (text) => `\ufeff${text}`,
    unended: (text) => text.trimEnd(),
    'utf-16le': (text) => utf16(text.replaceAll('\n', '\r\n')),
    'utf-16be': (text) => utf16(text).swap16(),
  };

  test('cases and problem.json in any of them are judged like clean ones, and left alone', async () => {
    const cases = Object.entries(forms).flatMap(([name, save]) => [
      [`cases/${name}.in`, save('한 1\n2\n')],
      [`cases/${name}.out`, save('좋아\n3\n')],
    ]);
    const root = folder({
      ...Object.fromEntries(cases),
      'solvers/a.js': utf16(echo),
      'problem.json': utf16('{\r\n// strict\r\n"compare": "exact",\r\n}'),
    });
    const before = snapshot(root);
    const { results } = await (await reefIn(root)).test();
    expect(results.map(({ verdict }) => verdict)).toEqual(Object.keys(forms).map(() => 'AC'));
    expect(snapshot(root)).toEqual(before);
  });

  test.each([
    [['test/sample-1.in', 'test/sample-1.out'], 'sample-1'],
    [['data/secret/deep/a.in', 'data/secret/deep/a.ans'], 'secret/deep/a'],
    [['input.txt', 'output.txt'], 'input'],
    [['input2.txt', 'output2.txt'], '2'],
    [['testcases/7/input.txt', 'testcases/7/output.txt'], '7'],
    [['cases/A.IN', 'cases/A.OUT'], 'A'],
  ])('the layout %j is read in place', async ([input, answer], name) => {
    const clutter = {
      'cases/._1.in': 'x',
      'cases/1.in~': 'x',
      'cases/1.in.bak': 'x',
      'cases/notes.txt': 'x',
      'a.out': 'x',
    };
    const { results, warnings } = await judge({ [input]: '1 2\n', [answer]: '3\n', 'main.js': SUM, ...clutter });
    expect([results.map((cell) => [cell.case, cell.verdict]), warnings.filter((warning) => warning.problem)]).toEqual([
      [[name, 'AC']],
      [],
    ]);
  });

  test('an answer with no input, and a solver in no known language, are reported', async () => {
    const { warnings } = await judge({ ...problem, 'cases/9.out': '1\n', 'solvers/a.hs': '' });
    const said = warnings.map(({ message }) => message).join('\n');
    expect(said).toContain('cases/9.out is an answer with no input');
    expect(said).toContain('solvers/a.hs is not judged');
  });

  test("a case that is too large or cannot be read is not the solver's fault", async () => {
    const root = folder({ ...problem, 'cases/2.out': '1\n' });
    truncateSync(join(root, 'cases/1.in'), 1025 * 2 ** 20);
    symlinkSync('nowhere', join(root, 'cases/2.in'));
    const document = await (await reefIn(root)).test();
    expect([
      testExitCode(document),
      ...document.results.map(({ verdict, detail }) => `${verdict} ${detail.message}`),
    ]).toEqual([
      2,
      'FAIL cases/1.in is 1025 MB, over the limit of 1024 MB.',
      'FAIL Cannot read cases/2.in: no such file or folder.',
    ]);
  });
});
