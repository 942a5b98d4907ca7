import { CHECKOUT, folder, ONE_CASE, testWith } from '@reef/test-support';
import { expect, test } from 'vitest';
import { engineIn } from './engine.ts';

const markers = (start, boards) =>
  boards.map((board) => `${start} reef frame: "r {n}", ${board}, k = n + 1`).join('\n');
const PADDED = '{{0, 0, 0}, {0, 1, 2}, {0, 3, 4}}';

async function expectFrames(name, source, count) {
  const root = folder({ ...ONE_CASE, [`solvers/${name}`]: source });
  const { steps, looks, notes } = await engineIn(root).replay({ maxFrames: 50 });
  const shown = steps.map(({ label, pictures: [{ rows, values }] }) => [
    label,
    rows.map((cells) => cells.map((look) => looks[look].raw).join(' ')),
    values,
  ]);
  expect([notes, shown]).toEqual([[], Array(count).fill(['r 2', ['1 2', '3 4'], { k: '3' }])]);
}

testWith('python3')('Python boards', () => {
  const boards = ['[[1, 2], [3, 4]]', '["12\\n", "34"]', '[[], [0, 1, 2], [0, 3, 4, 5]][1..n][1..n]'];
  return expectFrames('a.py', `n = 2\n${markers('#', boards)}`, 3);
});

testWith('javac')('Java boards', () => {
  const source = `import java.util.*;
    public class Main { public static void main(String[] args) {
      int n = 2; int[][] a = ${PADDED}; char[][] b = {{'1', '2'}, {'3', '4'}}; String[] c = {"12", "34"};
      List<List<Integer>> d = Arrays.asList(Arrays.asList(1, 2), Arrays.asList(3, 4));
      ${markers('//', ['a[1..n][1..n]', 'b', 'c', 'd'])}
    } }`;
  return expectFrames('a.java', source, 4);
});

testWith('g++')('C++ boards', () => {
  const source = `#include <string>\n#include <vector>\n#define int long long
    int n = 2, a[9][9] = ${PADDED}; char b[9][9] = {"12", "34"};
    std::vector<std::string> c = {"12", "34"}; std::vector<std::vector<int>> d = {{1, 2}, {3, 4}};
    signed main() { auto *p = a;
      ${markers('//', ['a[1..n][1..n]', 'p[1..n][1..n]', 'b', 'c', 'd', 'd[0..<9][0..<9]'])}
    }`;
  return expectFrames('a.cpp', source, 6);
});

testWith('gcc')('C boards', () => {
  const source = `int n = 2, a[9][9] = ${PADDED}; char b[9][9] = {"12", "34"};
    int main(void) {\n${markers('//', ['a[1..n][1..n]', 'b[0..<n][0..<n]'])}\n}`;
  return expectFrames('a.c', source, 2);
});

testWith('python3')('a frame comment is not run when judging, and a failure names the replay', async () => {
  const root = folder({
    ...ONE_CASE,
    'solvers/a.py': '# reef frame: "a", 1 / 0\nprint(4)',
    'solvers/b.py': 'print(4)',
  });
  const { results } = await engineIn(root).test({});
  expect(results.map(({ verdict, detail }) => [verdict, detail.replay])).toEqual([
    ['WA', expect.stringMatching(/replay .*--solver a --case 1$/)],
    ['WA', undefined],
  ]);
});

test.each(['16236', '17143', '20058', '21610'])('the reference of %s emits frames', async (problem) => {
  const { steps, notes } = await engineIn(CHECKOUT).replay({ problem, maxFrames: 5000 });
  expect([steps[0].label, notes]).toEqual(['start', []]);
});
