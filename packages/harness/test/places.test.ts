import { ONE_CASE, testWith } from '@reef/test-support';
import { expect } from 'vitest';
import { judge } from './engine.ts';

for (const [tool, file, verdict, line, source] of [
  ['g++', 'my a.cpp', 'CE', 3, 'int main() {\n  int unused;\n  return b;\n}'],
  ['python3', 'a.py', 'CE', 2, 'n = 1\nprint(n +)\n'],
  ['python3', 'a.py', 'CE', 2, 'n = 1\n  print(n)\n'],
  ['python3', 'a.py', 'RE', 2, 'def f():\n  return [][0]\nf()'],
  ['javac', 'a.java', 'CE', 2, 'class Main {\n  int n = m;\n}'],
  ['javac', 'a.java', 'RE', 3, 'class Main {\n  public static void main(String[] a) {\n    a[5] = "";\n  }\n}'],
  ['rustc', 'a.rs', 'CE', 2, 'fn main() {\n  let n: i32 = "";\n}'],
  ['node', 'a.ts', 'CE', 2, 'const n = 1;\nconst = 2;'],
  ['node', 'a.ts', 'RE', 2, 'const n: any = null;\nconsole.log(n.x);'],
])
  testWith(tool)(`the ${verdict} of ${JSON.stringify(source)} names its line`, async () => {
    const { results } = await judge({ ...ONE_CASE, [file]: source });
    expect(results).toMatchObject([
      { verdict, detail: { places: [{ file, line, message: expect.stringMatching(/\w/) }] } },
    ]);
  });

testWith('g++')('an error in a header is put there', async () => {
  const { results } = await judge({ ...ONE_CASE, 'a.cpp': '#include "b.h"\nint main() {}', 'b.h': '\nint n = m;' });
  expect(results[0].detail.places).toMatchObject([{ file: 'b.h', line: 2 }]);
});
