import { expect, test } from 'vitest';
import { adviceFor } from './traps.ts';

test.each([
  ['python', '    x = int(input())', 'for _ in a:', /readline/],
  ['python', '    x = int(input())', 'input = sys.stdin.readline\nfor _ in a:', undefined],
  ['python', '    x = q.pop(0)', '', /deque/],
  ['python', '    x = y  # not q.pop(0)', '', undefined],
  ['python', '    for x in a:', '', undefined],
  ['cpp', 'cout << x << endl;', '', /flushes/],
  ['cpp', 'cout << x << endl;', '#define endl "\\n"\nsync_with_stdio(0)', undefined],
  ['java', 'int x = in.nextInt();', 'new Scanner(System.in)', /BufferedReader/],
  ['java', 'int x = in.nextInt();', 'new FastReader()', undefined],
  ['script', 'const x = queue.shift();', '', /index/],
])('the advice in %s for %j beside %j', (kind, line, rest, advice) => {
  expect(adviceFor(kind, line, `${rest}\n${line}`)).toEqual(advice && expect.stringMatching(advice));
});
