import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FadingMarks, NO_OWNER } from './index.ts';

test('marks behave as if every tick swept the cells', () => {
  const action = fc.tuple(fc.constantFrom('tick', 'mark'), fc.nat(2), fc.integer({ min: 1, max: 9 }), fc.nat(4));
  const agrees = (actions) => {
    const marks = new FadingMarks(3);
    const swept = [0, 1, 2].map(() => ({ owner: NO_OWNER, left: 0 }));
    for (const [kind, cell, owner, ticks] of actions) {
      if (kind === 'mark') {
        marks.mark(cell, owner, ticks);
        swept[cell] = { owner, left: ticks };
      } else {
        marks.tick();
        for (const mark of swept) mark.left = Math.max(0, mark.left - 1);
      }
      expect(swept.map((_, at) => [marks.ownerAt(at), marks.ticksLeft(at)])).toEqual(
        swept.map(({ owner, left }) => [left ? owner : NO_OWNER, left]),
      );
    }
  };
  fc.assert(fc.property(fc.array(action, { maxLength: 40, size: 'max' }), agrees), { seed: 1 });
});

test('a wall outlasts other marks', () => {
  const marks = new FadingMarks(1);
  marks.markForever(0, 7);
  for (let tick = 0; tick < 1e5; tick++) marks.tick();
  expect(marks.ownerAt(0)).toBe(7);
});
