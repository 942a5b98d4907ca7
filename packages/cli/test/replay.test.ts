import { CHECKOUT, folder, ONE_CASE, testWith } from '@reef/test-support';
import { expect, test } from 'vitest';
import { inTerminal, judge, reef } from './command.ts';

const emits = (text) => `console.error(${JSON.stringify(text)}); console.log(3);`;

test('both references emit a frame for each step of the rules', async () => {
  const labels = async (...args) =>
    [...(await reef(CHECKOUT, ['replay', ...args])).stdout.matchAll(/^\[\d+\/\d+\] (.*)/gm)].map(([, label]) => label);
  expect(await labels('21609', '--case', 'rainbow-in-two-groups')).toEqual([
    'start',
    ...['group', 'remove', 'gravity', 'rotate', 'gravity again'].map((step) => `round 1: ${step}`),
  ]);
  expect(await labels('19237', '--case', 'smallest')).toEqual([
    'start',
    'second 1: move',
    'second 1: expel',
    'second 1: scent',
  ]);
});

test('a solver with only some of the labels is compared, and its first difference is marked', async () => {
  const root = folder({
    ...ONE_CASE,
    'solvers/a.ts':
      "import { frame as show } from '@reef/harness/replay'; for (const n of [1, 2, 3, 4]) show('step ' + n, [[n, 0], [0, 0]], { n }); console.log(3);",
    'solvers/b.js': emits(
      'noise\n#frame step 1\n1 0\n0 0\n#end\nnoise\n#frame step 3\r\n#value n = 3\r\n3 0\r\n7 0\r\n#frame step 4\n\x1b',
    ),
  });
  const { stdout } = await reef(root, ['replay', '--solver', 'a', '--solver', 'b', '--case', '1']);
  expect(stdout).toContain(
    ['[3/4] step 3  differs', 'a        b', ' 3  0     3  0', '[0] 0    [7] 0', 'n: 3     n: 3'].join('\n'),
  );
  expect((await reef(root, ['replay', '--solver', 'b', '--case', '1'])).stdout).toMatch(/step 4\n \\e\n/);
});

test('the cap, a crash and a silent solver are each said', async () => {
  const root = folder({
    ...ONE_CASE,
    'solvers/many.js': `${emits('#frame a\n1\n#end\n'.repeat(5))} null.x`,
    'solvers/silent.js': '',
  });
  const { stdout, stderr } = await reef(root, ['replay', '--solver', 'many', '--max-frames', '2']);
  expect([stdout.match(/^\[/gm).length, stderr]).toEqual([
    2,
    expect.stringMatching(/reached the cap of 2 frames[\s\S]*exit code 1[\s\S]*TypeError/),
  ]);
  expect(await reef(root, ['replay', '--solver', 'silent'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('silent emitted no frames'),
  });
});

test('when judging, a frame and its arguments are gone, and other things named frame are not', async () => {
  const source = `import { frame } from '@reef/harness/replay';
    const fail = () => process.exit(1);
    frame('a', fail());
    for (const n of [1]) if (n) frame('b', fail()); else frame('c', fail());
    switch (1) { case 1: frame('d', fail()); }
    [1].forEach(() => frame('e', fail()));
    { const frame = (text) => console.log(text.length - 5); frame(\`\nframe()\`); }`;
  expect((await judge({ ...ONE_CASE, 'solvers/a.ts': source })).verdicts).toEqual({ a: 'AC' });
});

testWith('tmux')('in a terminal, keys step through the frames', async () => {
  const solvers = ['--solver', 'reference', '--solver', 'wrong-black-falls'];
  await inTerminal(CHECKOUT, ['replay', '21609', ...solvers, '--case', 'black-stays-up'], async (press) => {
    await press([], '[4/11] round 1: gravity  differs');
    await press(['Left', 'Left'], '[2/11]');
    await press(['End'], '[11/11]');
    await press(['d'], '[4/11]');
    await press(['q'], '');
  });
});
