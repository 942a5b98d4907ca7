// One folder of many solutions, each with a case. With no collection, check finds their problems and runs nothing.
import { alternating, reef, report, scratch, write } from './rig.ts';

function archiveOf(count: number): string {
  const root = scratch();
  const files = Array.from({ length: count }, (_, at) =>
    ['py', 'in', 'out'].map((ending) => [`${10_000 + at}.${ending}`, '1\n'] as const),
  );
  write(root, files.flat());
  return root;
}

const archives = [archiveOf(500), archiveOf(5000)];
for (const [command, exitCode] of [
  ['list', 0],
  ['check', 3],
] as const) {
  const [fewMs, manyMs] = alternating(3, ...archives.map((root) => () => reef(root, [command, '.'], exitCode).ms));
  report(
    `reef ${command} of one folder: ${fewMs.toFixed(0)} ms with 500 solutions, ${manyMs.toFixed(0)} ms with 5,000; target 10 times`,
    manyMs <= 10 * fewMs,
  );
}
