import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { folder, testWith, under, workspace } from '@reef/test-support';
import { expect } from 'vitest';
import { engineIn, judge, reefIn } from './engine.ts';
import { importInto } from './operations.ts';

const test = testWith('python3');
const program = (tag, path, attributes = '') =>
  `<${tag} ${attributes}><source path="${path}" type="python.3"/></${tag}>`;
const group = (name, points, policy, needs = '') =>
  `<group name="${name}" points="${points}" points-policy="${policy}"><dependencies>${needs}</dependencies></group>`;

const polygon = ({ policy = 'complete-group', last = 'gen 7 &quot;0 0&quot;' } = {}) => ({
  'problem.xml': `<?xml version="1.0" encoding="utf-8"?>
<problem short-name="twice"><names><name language="english" value="Twice &amp; more"/></names>
<judging input-file="" output-file=""><testset name="tests">
  <time-limit>4000</time-limit><memory-limit>134217728</memory-limit>
  <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
  <tests>
    <test method="manual" sample="true" group="small"/><test method="generated" cmd="gen 4" group="small" points="40"/>
    <test method="generated" cmd="${last}" group="big"/>
  </tests>
  <groups>${group('small', 40, policy)}${group('big', 60, policy, '<dependency group="small"/>')}</groups>
</testset></judging>
<files><executables>${program('executable', 'files/gen.py')}</executables></files>
<assets>${program('checker', 'files/check.py')}<validators>${program('validator', 'files/val.py')}</validators>
<solutions>
  ${program('solution', 'solutions/slow.py', 'tag="time-limit-exceeded-or-accepted"')}
  ${program('solution', 'solutions/part.py', 'tag="wrong-answer"')}
  ${program('solution', 'solutions/sol.py', 'tag="main"')}${program('solution', 'solutions/a.pas', 'tag="accepted"')}
</solutions></assets></problem>`,
  'tests/01': '3\r\n',
  'files/gen.py': 'import sys\nassert len(sys.argv) < 4\nprint("".join(sys.argv[1:]).replace(" ", ""))',
  'files/val.py': 'import sys\nassert int(input()) < (10 if sys.argv[-1] == "small" else 1000)',
  'files/check.py':
    'import sys\nout, ans = (int(open(path).read()) for path in sys.argv[2:4])\nsys.exit(abs(out) != ans)',
  'solutions/sol.py': 'print(2 * int(input()))',
  'solutions/slow.py': 'print(-2 * int(input()))',
  'solutions/part.py': 'print(2 * int(input()) % 100)',
  'solutions/a.pas': 'begin end.',
});
const facts = ({ ok, results, scores, solvers }) => ({
  ok,
  verdicts: results.map((cell) => `${cell.case} ${cell.verdict}`).sort(),
  scores: scores.map(({ score }) => score).sort(),
  limits: [solvers[0].timeLimitMs, solvers[0].memoryLimitMb],
});

test('a standard package gives the same verdicts and scores in place and after an import', async () => {
  const inPlace = await judge(polygon());
  expect(facts(inPlace)).toMatchObject({ ok: true, scores: [100, 100, 40], limits: [4000, 128] });
  expect(inPlace.warnings.map(({ message }) => message)).toContainEqual(
    expect.stringContaining('a.pas, which is in no language'),
  );
  const root = workspace({});
  await importInto(root, inPlace.root);
  expect(facts(await (await reefIn(root)).test({ problems: ['twice'] }))).toEqual(facts(inPlace));
  expect(['sample-01.in', '02.in'].map((name) => existsSync(join(root, 'problems/twice/cases', name)))).toEqual([
    true,
    false,
  ]);
});

test("a full package's own files come before its generators", async () => {
  const full = { ...polygon(), 'tests/03': '8\n', 'tests/03.a': '17\n' };
  expect((await judge(full, { solvers: ['sol'] })).results.map(({ verdict }) => verdict)).toEqual(['AC', 'AC', 'WA']);
});

test('points by test give no scores, and the validator still hears of the groups', async () => {
  const root = folder({ ...polygon({ policy: 'each-test' }), 'tests/02': '10\n' });
  const { inputs } = await engineIn(root).validate({ problems: ['.'] });
  expect(inputs.map(({ valid }) => valid)).toEqual([true, false, true]);
  const { scores, warnings } = await (await reefIn(root)).test({ problems: ['.'], solvers: ['sol'] });
  expect([scores, warnings.some(({ message }) => message.includes('test by test'))]).toEqual([undefined, true]);
});

test.each([
  [{ 'problem.xml': '<problem>' }, 'is not valid XML'],
  [{ 'problem.xml': '<task/>' }, "is not Polygon's"],
  [polygon({ last: 'other 1' }), 'names "other"'],
  [{ 'problem.xml': polygon()['problem.xml'] }, 'needs its checker, files/check.py, which is missing'],
  [{ 'task.yaml': '', 'a.py': '', '1.in': '', '1.out': '' }, 'is a CMS task, and Reef does not read'],
  [{ 'problem.yaml': 'title: A', 'testdata/1.in': '' }, 'is a Hydro problem'],
  [{ 'problem.json': { name: 'a' }, 'solutions.json': {}, 'subtasks.json': {} }, 'is a TPS task'],
])('a folder that cannot be read says why: %#', async (files, message) => {
  await expect(judge(files)).rejects.toThrow(message);
});

test('a package can name no file outside itself', async () => {
  const { 'solutions/part.py': outside, ...own } = polygon();
  own['problem.xml'] = own['problem.xml'].replace('solutions/part.py', '../part.py');
  const { imported } = await importInto(workspace({}), folder({ ...under('pack', own), 'part.py': outside }));
  expect(imported).toMatchObject([
    { added: { solvers: 2 }, skipped: expect.arrayContaining(['../part.py, which is missing']) },
  ]);
});

test.each([[false], [true]])(
  'both kinds of one package can be imported, the full one first: %s',
  async (isFullFirst) => {
    const kinds = [polygon(), { ...polygon(), 'tests/02': '4\n', 'tests/02.a': '8\n' }];
    const root = workspace({});
    for (const files of isFullFirst ? kinds.toReversed() : kinds) await importInto(root, folder(files));
    expect((await (await reefIn(root)).list({})).problems[0].cases.toSorted()).toEqual(['02', '03', 'sample-01']);
  },
);
