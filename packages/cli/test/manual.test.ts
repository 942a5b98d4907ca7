// The manual's commands, run as they stand, and its links.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  CHECKOUT,
  folder,
  read,
  run,
  runVitest,
  testWith,
  under,
  withReefInstalled,
  workspaceWith,
  write,
} from '@reef/test-support';
import { expect, test } from 'vitest';
import { runPrinted } from './command.ts';

const READMES = ['README.md', 'README.ko.md'];
const PAGES = [
  ...READMES,
  'CONTRIBUTING.md',
  ...readdirSync(join(CHECKOUT, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];
const blocksIn = (page, language = 'sh') =>
  [...read(CHECKOUT, page).matchAll(new RegExp(`\`\`\`${language}\n([\\s\\S]*?)\`\`\``, 'g'))].map(([, text]) => text);

const bestSum = (start) =>
  `input()\nbest = run = ${start}\nfor x in map(int, input().split()):\n    run = max(x, run + x)\n    best = max(best, run)\nprint(best)\n`;
const longestRise = (comparison) =>
  `n, a = int(input()), list(map(int, input().split()))\nbest = run = 1\nfor i in range(1, n):\n    run = run + 1 if a[i] ${comparison} a[i - 1] else 1\n    best = max(best, run)\nprint(best)\n`;
const GENERATOR =
  'import random, sys\nrandom.seed(sys.argv[1])\nn = random.randint(1, 5)\nprint(n)\nprint(*(random.randint(-9, 3) for _ in range(n)))\n';

/** What the READMEs take a reader to have. The collection stands in for the one that they clone. */
const READERS_FILES = {
  ...under('testcase-ac/testcase/boj/1912', {
    'correct.py': bestSum(-99),
    'generator.py': GENERATOR,
    'validator.py': 'assert int(input()) == len(input().split()) > 0',
  }),
  '1912.py': bestSum(0),
  'a.py': longestRise('>='),
  'brute.py': longestRise('>'),
  'a1.in': '6\n3 1 4 5 1 2\n',
  'a1.out': '3\n',
};

/** Each command's start, what shortens it, and how it must end. */
const EXPECTED = [
  ['reef check', '--runs 20', 1, /expected "-1", found "0"/],
  ['reef new', '', 0, /1000/],
  ['reef bench', '--only warm --seconds 0.1', 0, /fast .* faster/],
  ['reef explain', '--seed 1', 1, /a\.py:4\n- .* >= a\[i - 1\] else 1\n\+ .* a\[i\] > a\[i - 1\] else 1\n/],
];

testWith('python3')('the commands in both READMEs work', async () => {
  const lines = READMES.flatMap((page) => blocksIn(page).join('').trim().split('\n'));
  const commands = [...new Set(lines.map((line) => line.replace(/ *#.*/, '')))];
  // CI and matrix.test.ts run the npm scripts, and this test downloads nothing.
  expect(commands.filter((command) => !command.startsWith('reef '))).toEqual([
    'npm start',
    'npm test',
    'git clone --depth 1 https://github.com/testcase-ac/testcase-ac',
    'npm run matrix',
  ]);
  const cwd = join(write(workspaceWith('21609'), under('mine', READERS_FILES)), 'mine');
  // Each further case or solver would only add processes to wait for.
  for (const part of ['cases', 'solvers'].map((name) => join(cwd, '../problems/21609', name)))
    for (const name of readdirSync(part)) if (!/^(largest-ties|reference|fast)\./.test(name)) rmSync(join(part, name));
  for (const command of commands.filter((line) => line.startsWith('reef '))) {
    const [, shorter, exitCode, output] = EXPECTED.find(([start]) => command.startsWith(start));
    const result = await runPrinted(cwd, `${command} ${shorter}`);
    expect([result.exitCode, result.all], command).toEqual([exitCode, expect.stringMatching(output)]);
  }
});

testWith('g++', 'python3')('a first contest goes from an empty folder to a submission', async () => {
  const cwd = folder();
  const { exitCode, all } = await runPrinted(cwd, blocksIn('docs/loose-files.md').join(''));
  expect([exitCode, all]).toEqual([
    0,
    expect.stringMatching(/^5\n.*All as expected.*expected "-1", found "0".*AC on 2 stored/s),
  ]);
  expect(read(cwd, 'submit.cpp')).toContain('void raise');
});

testWith('python3')("the manual's function and its descriptions work", async () => {
  const descriptions = ['functions', 'inputs'].flatMap((page) => blocksIn(`docs/${page}.md`, 'ts'));
  const cwd = folder(Object.fromEntries(descriptions.map((text, at) => [`${at}/input.ts`, text])));
  const generating = descriptions.map((_, at) => `reef gen ./${at}`).join('\n');
  const { exitCode, all } = await runPrinted(cwd, `set -e\n${blocksIn('docs/functions.md')}${generating}`);
  expect([exitCode, descriptions.length], all).toEqual([0, 2]);
});

test("the library's examples work", async () => {
  const [first, second] = blocksIn('docs/library.md', 'js');
  const files = {
    'first.mjs': first,
    'second.mjs': second,
    'problems/21609/cases.test.ts': blocksIn('docs/library.md', 'ts')[0],
  };
  const root = withReefInstalled(write(workspaceWith('21609'), files));
  const cases = join(root, 'problems/21609/cases');
  for (const name of readdirSync(cases)) if (!name.startsWith('largest-ties.')) rmSync(join(cases, name));
  const [script, progress, tests] = await Promise.all([
    ...['first.mjs', 'second.mjs'].map((name) => run(root, process.execPath, [name])),
    runVitest(root, 'cases.test', '-t', '21609 fast'),
  ]);
  expect([script.all, progress.all, tests.all]).toEqual([
    expect.stringMatching(/^1 cases passed\ndiffers \d \d\n/),
    '1/2 build\n2/2 AC',
    expect.stringMatching(/Tests {2}1 passed \| 5 skipped/),
  ]);
});

test.each(PAGES)('the links in %s lead somewhere', (page) => {
  const anchorsOf = (path) =>
    [...read(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = [...read(CHECKOUT, page).matchAll(/\]\(([^)#:]*)(?:#([^)]*))?\)/g)].filter(([, target, anchor]) => {
    const path = join(CHECKOUT, target ? join(dirname(page), target) : page);
    return !existsSync(path) || (anchor !== undefined && !anchorsOf(path).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
