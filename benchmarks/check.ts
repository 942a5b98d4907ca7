// How many inputs a folder's `reef check` tries with Python on all three sides, and what checking an edit again saves.
import { join } from 'node:path';
import { alternating, median, reef, report, scratch, write } from './rig.ts';

const READ = 'import sys\nfrom collections import deque\nn = int(input())\na = list(map(int, input().split()))\n';
const SOLUTION = `${READ}for i in range(1, n):\n    a[i] += max(a[i - 1], 0)\nprint(max(a))\n`;
const REFERENCE = `${READ}print(max(sum(a[i:j]) for j in range(n + 1) for i in range(j)))\n`;

function archiveWith(shortest: number, longest: number): string {
  const generator = `import random, sys
random.seed(int(sys.argv[1]))
n = random.randint(${shortest}, ${longest})
print(n)
print(*(random.randint(-1000, 1000) for _ in range(n)))`;
  return scratch([
    ['collection/testcase/boj/1912/metadata.yaml', 'timeLimitMs: 1000\n'],
    ['collection/testcase/boj/1912/generator.py', generator],
    ['collection/testcase/boj/1912/correct.py', REFERENCE],
  ]);
}

let edits = 0;

function checkEdited(root: string, ...flags: string[]): { ms: number; runs: number } {
  write(join(root, 'mine'), [['1912.py', `${SOLUTION}# edit ${edits++}\n`]]);
  const { ms, stdout } = reef(root, ['check', 'mine', '--collection', 'collection', '--jobs', '1', '--json', ...flags]);
  return { ms, runs: JSON.parse(stdout).solutions[0].runs };
}

const tiny = archiveWith(1, 10);
const runs = median(Array.from({ length: 5 }, () => checkEdited(tiny, '--fresh').runs));
report(`reef check of a folder, all in Python: ${runs} inputs in its 5 s; target 300`, runs >= 300);

// At these lengths, the cubic reference takes most of the time.
const slow = archiveWith(200, 300);
const [firstMs, againMs] = alternating(
  3,
  () => checkEdited(slow, '--runs', '300', '--fresh').ms,
  () => checkEdited(slow, '--runs', '300').ms,
);
report(
  `300 inputs with a slow reference: ${firstMs.toFixed(0)} ms, and ${againMs.toFixed(0)} ms after an edit, which is ${(firstMs / againMs).toFixed(1)} times as quick; target 3`,
  firstMs >= 3 * againMs,
);
