// Large workspaces: the cost of 500 problems to commands, and the turbo matrix over 200. The argument, if there is one,
// is an earlier release's dist/reef.js, whose cold matrix is timed too.
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { alternating, REEF, reef, report, scratch, timed, write } from './rig.ts';

function workspaceOf(count: number, release = REEF): string {
  const root = scratch();
  for (const args of [['init'], ['new', 'p0']]) timed(root, [process.execPath, release, ...args]);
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

function committedWorkspace(release?: string): string {
  const folder = workspaceOf(200, release);
  timed(folder, ['npm', 'start', '--', 'list']);
  for (const args of [
    ['init'],
    ['add', '--all'],
    ['-c', 'user.name=a', '-c', 'user.email=a@example.com', 'commit', '-m', 'Add'],
  ])
    timed(folder, ['git', ...args]);
  return folder;
}

const root = committedWorkspace();
const matrix = (folder = root) => timed(folder, ['npm', 'run', 'matrix']).ms / 1000;
const cold = matrix();
report(`npm run matrix, 200 problems of 5 cases, cold: ${cold.toFixed(1)} s`);
if (process.argv[2] !== undefined) {
  const earlier = matrix(committedWorkspace(resolve(process.argv[2])));
  report(
    `that is ${(cold / earlier).toFixed(2)} of the earlier release's ${earlier.toFixed(1)} s; target 0.5`,
    cold <= earlier / 2,
  );
}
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
