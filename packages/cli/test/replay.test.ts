// The flags of "reef replay", and how it shows frames.
import { CHECKOUT, folder, ONE_CASE, read, testWith } from '@reef/test-support';
import { describe, expect, test } from 'vitest';
import { inTerminal, reef } from './command.ts';

const emits = (text) => `console.error(${JSON.stringify(text)}); console.log(3);`;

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

describe('with a command as the second solver', () => {
  // The first frame holds the input, and the solvers differ from the second one on.
  const frames = (cell) =>
    `console.error("#frame a\\n" + require("fs").readFileSync(0, "utf8") + "#end\\n" + "#frame b\\n${cell}\\n#end\\n".repeat(4));`;
  const files = { ...ONE_CASE, 'solvers/a.js': frames(1), 'b.cjs': frames(2), 'cases/2.in': '88\n', 'in.txt': '77\n' };
  const replay = (root, ...flags) =>
    reef(root, ['replay', '--solver', 'a', '--command', `"${process.execPath}" b.cjs`, ...flags]);

  test('--all prints the frames of --input up to --max-frames, and the cap is a warning', async () => {
    const { stdout, stderr } = await replay(folder(files), '--input', 'in.txt', '--all', '--max-frames', '3');
    expect([stdout.match(/^\[\d\/3\]/gm), stdout, stderr]).toEqual([
      ['[1/3]', '[2/3]', '[3/3]'],
      expect.stringMatching(/^ 77 +77$/m),
      expect.stringContaining('reached the limit of 3 frames'),
    ]);
  });

  test('--html writes the frames of --case to a page', async () => {
    const root = folder(files);
    expect((await replay(root, '--case', '2', '--html', 'r.html')).stdout).toContain('Wrote r.html, with 5 frames.');
    expect(read(root, 'r.html')).toContain('"raw":"88"');
  });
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
