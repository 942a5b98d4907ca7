// What judging costs over merely running a program, how that grows, and how soon --watch answers.
// The argument is another release's dist/reef.js, to set beside this one.
import { spawn } from 'node:child_process';
import { on } from 'node:events';
import { appendFileSync, cpSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { alternating, median, REEF, reef, report, scratch, timed } from './rig.ts';

const SOLVER =
  '#include <cstdio>\nint main() { long long a, b; if (scanf("%lld %lld", &a, &b) == 2) printf("%lld\\n", a + b); }\n';
const PEAK = 'process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS));';

function problemWith(count: number): string {
  const cases = Array.from(
    { length: count },
    (_, n) =>
      [
        [`cases/${n}.in`, `${n} 1\n`],
        [`cases/${n}.out`, `${n + 1}\n`],
      ] as const,
  ).flat();
  const folder = scratch([['solvers/sum.cpp', SOLVER], ['reef.config.json', '{}'], ['peak.cjs', PEAK], ...cases]);
  reef(folder, ['test', '.', '--case', '0']);
  return folder;
}

const small = problemWith(1000);
timed(small, ['g++', '-O2', '-o', 'sum', 'solvers/sum.cpp']);
const others = process.argv.slice(2).map((other) => resolve(other));
const [judgingMs, loopMs, otherMs] = alternating(
  7,
  () => reef(small, ['test', '.']).ms,
  () => timed(small, ['bash', '-c', 'for input in cases/*.in; do ./sum < "$input" > /dev/null; done']).ms,
  ...others.map((other) => () => timed(small, [process.execPath, other, 'test', '.']).ms),
);
report(
  `1,000 cases: ${judgingMs.toFixed(0)} ms, ${(judgingMs / loopMs).toFixed(2)} of a shell loop's ${loopMs.toFixed(0)} ms; target 0.85`,
  judgingMs <= 0.85 * loopMs,
);
if (otherMs) report(`The other release takes ${(otherMs / loopMs).toFixed(2)} of the loop's time`);

const { ms, stderr } = timed(problemWith(10_000), [process.execPath, '--require', './peak.cjs', REEF, 'test', '.']);
const growth = ms / 10 / judgingMs;
report(
  `10,000 cases: ${growth.toFixed(2)} of that time a case, at a peak of ${(Number(/peak (\d+)/.exec(stderr)?.[1]) / 1024).toFixed(0)} MB`,
  growth <= 1.1,
);

const copy = scratch([['reef.config.json', '{}']]);
for (const part of ['packages/grid-utils', 'problems/21609'])
  cpSync(part, join(copy, part), { recursive: true, filter: (path) => !path.endsWith('node_modules') });
const watcher = spawn(process.execPath, [REEF, 'test', '21609', '--solver', 'fast', '--watch'], {
  cwd: copy,
  stdio: ['ignore', 'pipe', 'ignore'],
});
async function verdicts(): Promise<void> {
  for await (const [chunk] of on(watcher.stdout, 'data')) if (String(chunk).includes('Watching')) return;
}
await verdicts();
const delays: number[] = [];
for (let edit = 0; edit < 7; edit++) {
  const began = performance.now();
  appendFileSync(join(copy, 'packages/grid-utils/src/bits.ts'), `// ${edit}\n`);
  await verdicts();
  delays.push(performance.now() - began);
}
watcher.kill();
report(
  `--watch: ${median(delays).toFixed(0)} ms from saving grid-utils to the verdicts of 21609 fast`,
  median(delays) < 1000,
);
