// Large workspaces: the cost of 500 problems to commands, and the turbo matrix over 200.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { alternating, reef, report, scratch, timed, write } from './rig.ts';

function workspaceOf(count: number): string {
  const root = scratch();
  reef(root, ['init']);
  reef(root, ['new', 'p0']);
  for (let n = 0; n < count; n++) {
    const copied = ['package.json', 'problem.json', 'solvers/reference.ts'].map(
      (path) => [path, readFileSync(join(root, 'problems/p0', path), 'utf8').replace('/p0', `/p${n}`)] as const,
    );
    const cases = [1, 2, 3, 4, 5].flatMap(
      (k) =>
        [
          [`cases/${k}.in`, `${n} ${k}\n`],
          [`cases/${k}.out`, `${n + k}\n`],
        ] as const,
    );
    write(join(root, `problems/p${n}`), [...copied, ...cases]);
  }
  return root;
}

const [two, many] = [workspaceOf(2), workspaceOf(500)];
for (const args of [['list'], ['test', 'p1']]) {
  const [twoMs, manyMs] = alternating(
    5,
    () => reef(two, args).ms,
    () => reef(many, args).ms,
  );
  report(
    `reef ${args.join(' ')}: ${twoMs.toFixed(0)} ms with 2 problems, ${manyMs.toFixed(0)} ms with 500; target under 500 ms more`,
    manyMs - twoMs < 500,
  );
}

const root = workspaceOf(200);
timed(root, ['npm', 'start', '--', 'list']);
for (const args of [
  ['init'],
  ['add', '--all'],
  ['-c', 'user.name=a', '-c', 'user.email=a@example.com', 'commit', '-m', 'Add'],
])
  timed(root, ['git', ...args]);
const matrix = () => timed(root, ['npm', 'run', 'matrix']).ms / 1000;
report(`npm run matrix, 200 problems of 5 cases, cold: ${matrix().toFixed(1)} s`);
let edits = 0;
const afterEdit = () => {
  write(root, [['problems/p7/cases/1.in', `${++edits} ${8 - edits}\n`]]);
  return matrix();
};
const [unchanged, edited] = alternating(5, matrix, afterEdit);
report(`with nothing changed: ${unchanged.toFixed(1)} s; target under 3 s`, unchanged < 3);
report(`after one edit: ${edited.toFixed(1)} s`);
const newMs = reef(root, ['new', 'one-more']).ms;
report(`reef new there, lockfile included: ${newMs.toFixed(0)} ms; target under 3 s`, newMs < 3000);
