// `reef stress` against a shell loop in each language, and the time from an edit to a verdict in C++.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { alternating, headersReady, reef, report, scratch, timed } from './rig.ts';

const CPP =
  '#include <bits/stdc++.h>\nint main() { long long n, x, sum = 0; std::cin >> n; while (n--) std::cin >> x, sum += x; std::cout << sum << "\\n"; }\n';
const folder = scratch([
  [
    'gen.cpp',
    '#include <bits/stdc++.h>\nint main(int, char** argv) { std::mt19937 draw(atoi(argv[1])); int n = 1 + draw() % 20; std::cout << n << "\\n"; while (n--) std::cout << draw() % 1000 << " \\n"[n == 0]; }\n',
  ],
  ['brute.cpp', CPP],
  ['a.cpp', `${CPP}// The solver.\n`],
  ['b.py', 'input()\nprint(sum(map(int, input().split())))\n'],
  [
    'c.js',
    "console.log(require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/).slice(1).reduce((sum, word) => sum + Number(word), 0));\n",
  ],
  [
    'Main.java',
    'import java.util.*;\npublic class Main { public static void main(String[] args) { Scanner in = new Scanner(System.in); long sum = 0; for (int n = in.nextInt(); n > 0; n--) sum += in.nextLong(); System.out.println(sum); } }\n',
  ],
  ['1.in', '1\n1\n'],
  ['1.out', '1\n'],
]);
for (const name of ['gen', 'brute', 'a']) timed(folder, ['g++', '-O2', '-o', name, `${name}.cpp`]);
timed(folder, ['javac', 'Main.java']);
// A version manager's shim would slow the loop down.
const python = timed(folder, ['python3', '-c', 'import sys; print(sys.executable)']).stdout.trim();

for (const [name, file, command, loops, target] of [
  ['C++', 'a.cpp', './a', 500, 3],
  ['Python', 'b.py', `${python} b.py`, 100, 6],
  ['Node', 'c.js', 'node c.js', 60, 8],
  ['Java', 'Main.java', 'java Main', 30, 8],
] as const) {
  reef(folder, ['stress', file, '--runs', '20']);
  headersReady();
  const loop = `for seed in $(seq ${loops}); do ./gen $seed > in; ./brute < in > want; ${command} < in > got; cmp want got || exit 1; done`;
  const [ours, theirs] = alternating(
    3,
    () => {
      const { stdout, ms } = reef(folder, ['stress', file, '--seconds', '5', '--json']);
      return (1000 * JSON.parse(stdout).runs) / ms;
    },
    () => (1000 * loops) / timed(folder, ['bash', '-c', loop]).ms,
  );
  report(
    `${name}: ${ours.toFixed(0)} inputs a second, ${(ours / theirs).toFixed(1)}x a shell loop's ${theirs.toFixed(0)}; target ${target}x`,
    ours >= target * theirs,
  );
}

let edits = 0;
const afterEdit = (measure: () => number) => () => {
  appendFileSync(join(folder, 'a.cpp'), `// ${++edits}\n`);
  return measure();
};
const [verdictMs, plainMs] = alternating(
  5,
  afterEdit(() => reef(folder, ['test', 'a.cpp']).ms),
  afterEdit(() => timed(folder, ['g++', '-O2', '-o', 'a', 'a.cpp']).ms),
);
report(
  `edit to verdict: ${verdictMs.toFixed(0)} ms, ${(verdictMs / plainMs).toFixed(2)} of g++ -O2's ${plainMs.toFixed(0)} ms; target 0.5`,
  verdictMs <= 0.5 * plainMs,
);
