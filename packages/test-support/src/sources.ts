// Small programs and cases that many tests use.
export const SUM = `exports.solve = (input) => input.trim().split(/\\s+/).reduce((sum, word) => sum + Number(word), 0) + '\\n';\n`;
export const ONE_CASE = { 'cases/1.in': '1 2\n', 'cases/1.out': '3\n' };

/** A C program that does `body` and prints `result`, with the input's first number in `n` and the sum of the rest in `sum`. */
export const inC = (result, body = '') =>
  `#include <stdio.h>\nint main(void) { long long n = 0, x, sum = 0; if (scanf("%lld", &n)) while (scanf("%lld", &x) == 1) sum += x; ${body}; printf("%lld\\n", (long long)(${result})); }\n`;

/** A C generator whose `body` has the seed in `seed`. */
export const generatorInC = (body) =>
  `#include <stdio.h>\n#include <stdlib.h>\nint main(int count, char** words) { int seed = atoi(words[1]); srand(seed); ${body}; }\n`;

/** An input.ts, in which everything that Reef exports is `r`'s. */
export const described = (fields) => `import * as r from '@reef/harness'; export default r.record()${fields};`;
