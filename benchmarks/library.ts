// One engine's memory over many calls and, given another release's dist/reef.js, how soon commands start beside it.
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { alternating, REEF, report, scratch, timed } from './rig.ts';

const CALLS = 1000;
const cwd = scratch([
  ['a.c', '#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }'],
  ['a1.in', '1 2\n'],
  ['a1.out', '3\n'],
]);
const script = `
  const { openReef } = await import(${JSON.stringify(pathToFileURL(resolve('dist/index.js')))});
  const reef = await openReef();
  const heapAfter = async (calls) => {
    for (let call = 0; call < calls; call++) if (!(await reef.test({ problems: ['a.c'] })).ok) process.exit(1);
    gc();
    return process.memoryUsage().heapUsed;
  };
  const [early, began] = [await heapAfter(200), performance.now()];
  console.log(JSON.stringify([early, await heapAfter(${CALLS}), (performance.now() - began) / ${CALLS}]));`;
const [early, late, callMs] = JSON.parse(
  timed(cwd, [process.execPath, '--expose-gc', '--input-type=module', '--eval', script]).stdout,
);
const mb = (bytes: number) => `${(bytes / 2 ** 20).toFixed(1)} MB`;
report(
  `The heap goes from ${mb(early)} to ${mb(late)} over ${CALLS} more calls, of ${callMs.toFixed(1)} ms each`,
  late < 1.1 * early,
);

const [other] = process.argv.slice(2);
// Node reads these certificates at every start, which would hide a difference.
delete process.env.NODE_EXTRA_CA_CERTS;
const [bareMs, testMs, theirTestMs] = alternating(
  31,
  () => timed(cwd, [process.execPath, '-e', '0']).ms,
  ...[REEF, ...(other ? [resolve(other)] : [])].map(
    (reef) => () => timed(cwd, [process.execPath, reef, 'test', 'a.c']).ms,
  ),
);
const theirs = other ? `, and the other release ${(theirTestMs / bareMs).toFixed(1)} times` : '';
report(
  `reef test takes ${(testMs / bareMs).toFixed(1)} times as long as node -e 0${theirs}; target 3`,
  testMs <= 3 * bareMs,
);
for (const args of other
  ? [
      ['--version'],
      ['list', 'a.c'],
      ['test', 'a.c'],
      ['run', 'a.c', '--input', 'a1.in'],
      ['gen', resolve('problems/21609')],
    ]
  : []) {
  const [theirMs, ours] = alternating(
    31,
    ...[resolve(other), REEF].map((reef) => () => timed(cwd, [process.execPath, reef, ...args]).ms),
  );
  report(
    `reef ${args[0]} takes ${ours.toFixed(0)} ms, ${(ours / theirMs).toFixed(2)} of the other release's time`,
    ours <= 1.05 * theirMs,
  );
}
