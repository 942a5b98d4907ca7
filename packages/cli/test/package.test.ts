// The built package, as a script that has installed it sees it.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import {
  CHECKOUT,
  described,
  folder,
  inC,
  isRunning,
  ONE_CASE,
  PATIENT,
  read,
  run,
  SUM,
  testWith,
  under,
  withReefInstalled,
} from '@reef/test-support';
import { expect, test } from 'vitest';
import { reef } from './command.ts';

const HOST = `
  import { openReef } from 'reef';
  const state = () => JSON.stringify([
    process.cwd(), process.env, process.exitCode, String(process.emit),
    process.eventNames().map((name) => [String(name), process.listenerCount(name)]),
  ]);
  const before = state();
  const engines = await Promise.all(['a', 'b'].map((cwd) => openReef({ cwd })));
  const documents = await Promise.all(engines.flatMap((reef) => [reef.test(), reef.stress({ solver: 'mine', runs: 9, save: false })]));
  const unfinished = engines[0].stress({ solver: 'mine', seconds: 90 });
  await Promise.all([...engines.map((reef) => reef.close()), unfinished]);
  console.log(documents.map(({ ok }) => ok).join(), before === state());`;

testWith('cc')(
  'engines print nothing, change nothing about their process, and let it exit with no file left',
  async () => {
    const input = `console.log('noise'); ${described(".line('n', r.int(1, 1)).and('x', r.int(1, 900))")}`;
    const problem = (mine) => ({ ...ONE_CASE, 'input.ts': input, 'solvers/reference.js': SUM, 'solvers/mine.c': mine });
    const root = withReefInstalled(
      folder({ 'host.mjs': HOST, ...under('a', problem(inC('n + sum'))), ...under('b', problem(inC('sum'))) }),
    );
    const temporary = folder();
    const { all, exitCode } = await run(root, process.execPath, ['host.mjs'], {
      env: { TMPDIR: temporary },
      timeout: 60_000,
    });
    expect([all, exitCode, readdirSync(temporary)]).toEqual(['true,true,false,false true', 0, []]);
  },
);

test('a call resolves to the document that the command prints', async () => {
  const script = `import { openReef } from 'reef'; const reef = await openReef(); console.log(JSON.stringify([await reef.test(), await reef.list()]));`;
  const root = withReefInstalled(folder({ ...ONE_CASE, 'solvers/a.js': SUM, 'solvers/b.js': 'console.log(4)' }));
  const untimed = (text) => JSON.parse(text, (key, value) => (/^(cpuMs|wallMs|peakRssBytes)$/.test(key) ? 0 : value));
  const [called, ...printed] = await Promise.all([
    run(root, process.execPath, ['--input-type=module', '--eval', script]),
    ...['test', 'list'].map((command) => reef(root, [command, '--json'])),
  ]);
  expect(untimed(called.stdout)).toEqual(printed.map(({ stdout }) => untimed(stdout)));
});

test('the declarations need no other package, and catch mistakes', async () => {
  const source = `
    import { openReef, type ReefEvent, type Verdict } from 'reef';
    import { describeProblem } from 'reef/vitest';
    const reef = await openReef({ cwd: '.' });
    const onEvent = (event: ReefEvent) => event.type === 'finished' && event.cell?.verdict;
    export const verdict: Verdict = (await reef.test({ solvers: ['a'], onEvent })).results[0].verdict;
    await describeProblem('.');
    // @ts-expect-error
    await reef.stress({ seconds: '5' });
    // @ts-expect-error
    (await reef.list()).problems[0].nothing;`;
  const compilerOptions = { strict: true, noEmit: true, module: 'nodenext', target: 'es2022', types: [] };
  const root = withReefInstalled(folder({ 'a.mts': source, 'tsconfig.json': { compilerOptions, files: ['a.mts'] } }));
  expect(await run(root, process.execPath, [join(CHECKOUT, 'node_modules/typescript/bin/tsc')])).toMatchObject({
    all: '',
    exitCode: 0,
  });
});

test("the package's files can still be reached by their paths", async () => {
  const script = "console.log(['reef/dist/reef.js', 'reef/package.json'].map((path) => require.resolve(path)).join())";
  const { stdout } = await run(withReefInstalled(folder()), process.execPath, ['--eval', script]);
  expect(stdout.split(',')).toEqual(['dist/reef.js', 'package.json'].map((path) => join(CHECKOUT, path)));
});

test('the notices have the licence of each library that a package bundles', () => {
  const notices = read(CHECKOUT, 'dist/THIRD-PARTY-LICENSES.txt');
  const bundled = readdirSync(join(CHECKOUT, 'packages'))
    .flatMap((name) => Object.entries(JSON.parse(read(CHECKOUT, 'packages', name, 'package.json')).dependencies ?? {}))
    .filter(([name]) => !/^(@reef\/|esbuild$)/.test(name));
  expect(bundled.length).toBeGreaterThan(15);
  expect(bundled.filter(([name, version]) => !notices.includes(`\n${name} ${version} (`))).toEqual([]);
  expect(notices).toMatch(/\ncommander [\d.]+ \(MIT\)\n[^-]*Copyright/);
});

testWith('sh')('a compiler ends with a script that is killed', async () => {
  const mark = join(folder(), 'pid');
  const root = withReefInstalled(
    folder({
      ...ONE_CASE,
      'reef.config.json': {
        languages: {
          slow: {
            extensions: ['.slow'],
            tool: 'sh',
            // The pause lets the script hear that the compiler has started.
            compile: ['sh', '-c', `sleep 50 & sleep 0.5; echo $! > '${mark}'; wait`],
            run: ['sh'],
          },
        },
      },
      'a.slow': '',
      'host.mjs': "import { openReef } from 'reef'; await (await openReef()).test({ problems: ['a.slow'] });",
    }),
  );
  const host = run(root, process.execPath, ['host.mjs'], { env: { TMPDIR: folder() } });
  await expect.poll(() => existsSync(mark) && read(mark), PATIENT).toMatch(/^\d+/);
  host.kill('SIGKILL');
  await expect.poll(() => isRunning(Number(read(mark))), PATIENT).toBe(false);
});
