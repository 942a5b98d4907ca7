// The search for the input on which a solver takes longest.
import { stressExitCode } from '@reef/results/exit-codes';
import { described, folder, generatorInC, inC, read, testWith } from '@reef/test-support';
import { expect } from 'vitest';
import { reefIn } from './engine.ts';

const slowest = async (root, options) =>
  (await reefIn(root)).stress({ problem: '.', solver: 'mine', seed: 1, slowest: true, ...options });

const LARGE_LIST = described(".line('n', r.count(1, 100000)).line('a', r.list('n', r.int(1, 1000000000)))");
const TREE = described(".line('n', r.count(2, 100000)).line('edges', r.tree('n'))");
const READ =
  '#include <stdio.h>\nint n, a[200001], t; void go(int from, int to);\nint main(void) { scanf("%d", &n); for (int i = 0; scanf("%d", a + i) == 1; i++); go(0, n); printf("%d\\n", n); }\n';

for (const [name, input, file, source, verdict] of [
  [
    'an insertion sort',
    LARGE_LIST,
    'mine.c',
    `${READ}void go(int from, int to) { for (int i = 1; i < to; i++) for (int j = i; j && a[j] < a[j - 1]; j--) t = a[j], a[j] = a[j - 1], a[j - 1] = t; }`,
    'TLE',
  ],
  [
    'a first-pivot quicksort',
    LARGE_LIST,
    'mine.c',
    `${READ}void go(int from, int to) { if (to - from < 2) return; int m = from; for (int i = from + 1; i < to; i++) if (a[i] < a[from]) t = a[++m], a[m] = a[i], a[i] = t; t = a[m], a[m] = a[from], a[from] = t; go(from, m); go(m + 1, to); }`,
    'TLE',
  ],
  [
    'a plain union-find',
    TREE,
    'mine.c',
    `${READ}int up[100001]; int top(int v) { while (up[v]) v = up[v]; return v; } void go(int from, int to) { for (int i = 0; i < to - 1; i++) up[top(a[2 * i])] = top(a[2 * i + 1]); }`,
    'TLE',
  ],
  [
    'a recursive DFS',
    TREE,
    'mine.py',
    'n = int(input())\nnear = [[] for _ in range(n + 1)]\nfor _ in range(n - 1):\n    a, b = map(int, input().split())\n    near[a].append(b)\n    near[b].append(a)\ndef size(v, up): return 1 + sum(size(w, v) for w in near[v] if w != up)\nprint(size(1, 0))',
    'RE',
  ],
]) {
  testWith('cc', 'python3')(`the search breaks ${name}, from a plain description`, async () => {
    const root = folder({
      'input.ts': input,
      'solvers/reference.c': inC('n'),
      [`solvers/${file}`]: source,
      'problem.json': { timeLimitMs: verdict === 'TLE' ? 500 : 5000 },
    });
    const { counterexample } = await slowest(root, {
      save: false,
      seconds: 60,
      ...(verdict === 'RE' && { shrinkSeconds: 0.1 }),
    });
    expect(counterexample.verdict).toBe(verdict);
  });
}

testWith('cc')(
  'the worst of the generated inputs is saved, and the advice says what limit separates the solvers',
  async () => {
    const spinning = (factor) => inC('sum', `for (volatile long long i = 0; i < n * ${factor}; i++)`);
    const root = folder({
      'solvers/reference.c': inC('sum'),
      'solvers/mine.c': spinning(1e6),
      'generators/g.c': generatorInC('printf("%d 1\\n", seed % 3 ? 1 : 20)'),
      'solvers/slow.c': spinning(1e8),
      'problem.json': { timeLimitMs: 400, expect: { slow: 'TLE' } },
    });
    const document = await slowest(root, { runs: 20 });
    const { file, cpuMs } = document.slowest;
    expect([stressExitCode(document), file, cpuMs > 2, document.timeLimitAdvice]).toEqual([
      0,
      expect.stringMatching(/cases.slowest-\w+\.in$/),
      true,
      expect.stringMatching(/^A time limit of \d+ ms separates/),
    ]);
    expect(read(file)).toBe('20 1\n');
  },
);
