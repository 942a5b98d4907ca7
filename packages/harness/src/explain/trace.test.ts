import { expect, test } from 'vitest';
import { Trace } from './trace.ts';

test('a byte is put down to the line that was running, unless the trace has a gap there', () => {
  const trace = new Trace('own text\n#reef 1 3 0\n#reef 2 4 0\n#reef 3 5 2\n#reef 4 4 2\n#reef 900 7 9\n');
  expect([...trace.lines]).toEqual([3, 4, 5, 7]);
  expect([0, 1, 2, 9].map((offset) => trace.lineThatPrinted(offset))).toEqual([4, 4, undefined, undefined]);
});
