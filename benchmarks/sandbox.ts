// What confinement costs, on many tiny cases and on a search.
import { alternating, reef, report, scratch } from './rig.ts';

const SUM =
  '#include <stdio.h>\nint main(void) { long a, b; if (scanf("%ld %ld", &a, &b) == 2) printf("%ld\\n", a + b); }\n';
const GENERATOR =
  '#include <stdio.h>\n#include <stdlib.h>\nint main(int count, char **words) { printf("%d 1\\n", atoi(words[1])); }\n';
const cases = Array.from({ length: 1000 }, (_, n) => [
  [`cases/${n}.in`, `${n} 1\n`] as const,
  [`cases/${n}.out`, `${n + 1}\n`] as const,
]);
const folder = scratch([
  ['solvers/reference.c', SUM],
  ['solvers/mine.c', `${SUM}\n`],
  ['generators/a.c', GENERATOR],
  ...cases.flat(),
]);

for (const [work, args] of [
  ['1,000 tiny cases', ['test', '.', '--solver', 'mine']],
  ['stress on 3,000 inputs', ['stress', '.', '--solver', 'mine', '--no-stored', '--runs', '3000', '--seed', '1']],
] as const) {
  const [free, confined] = ['none', 'all'].map((mode) => () => reef(folder, [...args, '--sandbox', mode]).ms);
  // The first runs build.
  alternating(1, free, confined);
  const [freeMs, confinedMs] = alternating(15, free, confined);
  report(
    `${work}: ${(confinedMs / freeMs).toFixed(2)} of ${freeMs.toFixed(0)} ms when confined; target 1.1`,
    confinedMs <= 1.1 * freeMs,
  );
}
