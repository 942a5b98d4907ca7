import { CHECKOUT, folder, ONE_CASE } from '@reef/test-support';
import { expect, test } from 'vitest';
import { engineIn, judge } from './engine.ts';

const emits = (text) => `console.error(${JSON.stringify(text)}); console.log(3);`;
const replay = (cwd, options) => engineIn(cwd).replay({ maxFrames: 5000, ...options });

test('both references emit a frame for each step of the rules', async () => {
  const labels = async (problem, name) =>
    (await replay(CHECKOUT, { problem, case: name })).steps.map(({ label }) => label);
  expect(await labels('21609', 'rainbow-in-two-groups')).toEqual([
    'start',
    ...['group', 'remove', 'gravity', 'rotate', 'gravity again'].map((step) => `round 1: ${step}`),
  ]);
  expect(await labels('19237', 'smallest')).toEqual(['start', 'second 1: move', 'second 1: expel', 'second 1: scent']);
});

test('the cap, a crash and a silent solver are each said', async () => {
  const root = folder({
    ...ONE_CASE,
    'solvers/many.js': `${emits('#frame a\n1\n#end\n'.repeat(5))} null.x`,
    'solvers/silent.js': '',
  });
  const { steps, notes } = await replay(root, { solvers: ['many'], maxFrames: 2 });
  expect([steps.length, notes.join('\n')]).toEqual([
    2,
    expect.stringMatching(/reached the limit of 2 frames[\s\S]*exit code 1[\s\S]*TypeError/),
  ]);
  await expect(replay(root, { solvers: ['silent'] })).rejects.toMatchObject({
    name: 'ReefError',
    message: expect.stringContaining('silent emitted no frames'),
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
