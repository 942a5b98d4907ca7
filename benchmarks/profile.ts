// How much a run slows under `reef profile`. The time that a sampler takes to start is shown apart.
import { alternating, reef, report, scratch } from './rig.ts';

/** Each reads a number of rounds, and takes about a second for a thousand. */
const SOURCES = {
  'a.py':
    'def step(x, i):\n    return (x * 31 + i) % 1000003\nx = 0\nfor i in range(6000 * int(input())):\n    x = step(x, i)\n    if x & 1:\n        x += 1\nprint(x * 0)\n',
  'a.cpp':
    '#include <iostream>\n#include <set>\nint main() { long n; std::cin >> n; std::set<long> s;\nfor (long i = 0; i < 12000 * n; i++) s.insert(i * 7919 % 10007);\nstd::cout << s.size() * 0; }',
  'a.java':
    'public class Main { public static void main(String[] a) { long n = new java.util.Scanner(System.in).nextLong(), x = 0;\nfor (long i = 0; i < 200000 * n; i++) x = (x * 31 + i) % 1000003;\nSystem.out.println(x >> 40); } }',
  'a.js':
    "const n = Number(require('fs').readFileSync(0, 'utf8')); let x = 0;\nfor (let i = 0; i < 150000 * n; i++) x = (x * 31 + (i & 255)) % 1000003;\nconsole.log(x >> 30);",
};

for (const [name, source] of Object.entries(SOURCES)) {
  const cases = { 'none.in': '0\n', 'none.out': '0\n', 'work.in': '2000\n', 'work.out': '0\n' };
  const folder = scratch([[name, source], ...Object.entries(cases)]);
  const json = (...args: string[]) => JSON.parse(reef(folder, [...args, '--json'], null).stdout);
  const plain = (input: string) => () => json('test', name, '--case', input, '--time-limit', '60000').results[0].wallMs;
  const sampled = (input: string, seconds: string) => () =>
    json('profile', name, '--case', input, '--seconds', seconds).runMs;
  const [idleMs, sampledIdleMs, workMs, sampledMs] = alternating(
    5,
    plain('none'),
    sampled('none', '1'),
    plain('work'),
    sampled('work', '20'),
  );
  const ratio = (sampledMs - sampledIdleMs) / (workMs - idleMs);
  report(
    `${name}: ${(workMs / 1000).toFixed(1)} s of work takes ${ratio.toFixed(2)} times as long, and the sampler starts in ${(sampledIdleMs - idleMs).toFixed(0)} ms; target 1.3`,
    ratio <= 1.3,
  );
}
