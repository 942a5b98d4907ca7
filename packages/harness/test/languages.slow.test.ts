// Languages and libraries whose toolchains are optional.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { folder, ONE_CASE, PATIENT, testWith, workspace } from '@reef/test-support';
import { expect } from 'vitest';
import { engineIn, judge, reefIn } from './engine.ts';
import { debugThenJudge, testAwkwardSource } from './language-checks.ts';

const casesOf = ({ results }) => results.map((cell) => `${cell.problem} ${cell.case} ${cell.verdict}`);

testAwkwardSource('rs', 'rustc', 'fn main() { println!("똠방"); }');

testWith('rustc')(
  'debugging fails a right Rust answer on an overflow, led by its line, and does not stick',
  async () => {
    const { messages, plainExitCode } = await debugThenJudge({
      'solvers/rust.rs': 'fn main() {\n  let _ = std::hint::black_box(250u8) + 9;\n  println!("3"); }',
    });
    expect(messages).toEqual({
      rust: expect.stringMatching(/^solvers\/rust\.rs:2: attempt to add with overflow/),
    });
    expect(plainExitCode).toBe(0);
  },
);

for (const [language, tool] of [
  ['go', 'go'],
  ['kotlin', 'kotlinc'],
  ['pypy', 'pypy3'],
]) {
  testWith(tool)(`${language} is built in, with a template`, async () => {
    const root = workspace();
    await engineIn(root).addProblem({ id: 'sum', language });
    expect(casesOf(await (await reefIn(root)).test())).toEqual(['sum starter-sum AC']);
  });
}

testWith('python3', 'pypy3')('when CPython is too slow, PyPy is suggested', async () => {
  const { cells } = await judge({ ...ONE_CASE, 'a.py': 'for _ in range(10**9): pass' }, { timeLimitMs: 200 });
  expect(cells.a.detail.message).toContain('PyPy is installed');
});

testWith('clang++')('bits/stdc++.h is supplied where the library has none', async () => {
  const cache = folder();
  const { verdicts, cells } = await judge(
    {
      ...ONE_CASE,
      'reef.config.json': { languages: { cpp: { tool: 'clang++', flags: ['-stdlib=libc++'] } } },
      'a.cpp':
        '#include <bits/stdc++.h>\n#ifndef _LIBCPP_VERSION\n#error\n#endif\nint main() { std::cout << std::gcd(6, 9); }',
    },
    { env: { REEF_CACHE_DIR: cache } },
  );
  expect(verdicts, cells.a.detail?.message).toEqual({ a: 'AC' });
  // The header is precompiled after the call, and must be done before the test's folders are removed.
  await expect.poll(() => readdirSync(join(cache, 'preparing')), PATIENT).toEqual([]);
});

testWith('rustc')('a Rust source whose extension is in capitals finds its modules', async () => {
  const { verdicts } = await judge({
    ...ONE_CASE,
    'solvers/a.RS': 'mod parts; fn main() { println!("{}", parts::THREE); }',
    'solvers/parts/mod.rs': 'pub const THREE: i32 = 3;',
  });
  expect(verdicts).toEqual({ a: 'AC' });
});
