import { expect, test } from 'vitest';
import {
  ALL_DIRECTIONS,
  bounce,
  COL_STEP,
  opposite,
  ROW_STEP,
  turn,
  turnLeft,
  turnRight,
  UP,
  UP_LEFT,
  wrap,
} from './index.ts';

const stepOf = (direction) => [ROW_STEP[direction], COL_STEP[direction]];

test('directions go clockwise from up', () => {
  expect(ALL_DIRECTIONS.map(stepOf).join(' ')).toBe('-1,0 -1,1 0,1 1,1 1,0 1,-1 0,-1 -1,-1');
  expect([turn(UP, -1), turn(UP, 15)]).toEqual([UP_LEFT, UP_LEFT]);
});

test.each(ALL_DIRECTIONS)('turning from %i rotates its step', (direction) => {
  const [row, col] = stepOf(direction);
  expect(stepOf(turnRight(direction))).toEqual([col, 0 - row]);
  expect(stepOf(turnLeft(direction))).toEqual([0 - col, row]);
  expect(stepOf(opposite(direction))).toEqual([0 - row, 0 - col]);
});

test('wrap lands on the ring from either side', () => {
  expect([-7, -6, -1, 0, 2, 3, 7].map((position) => wrap(position, 3))).toEqual([2, 0, 2, 0, 2, 0, 1]);
});

test('bounce agrees with walking a step at a time', () => {
  for (let length = 2; length <= 6; length++) {
    for (let start = 0; start < length; start++) {
      for (const heading of [1, -1]) {
        for (let distance = 0, position = start, sign = heading; distance < 30; distance++) {
          expect(bounce(start, heading, distance, length)).toEqual({ position, sign });
          if (position + sign < 0 || position + sign >= length) sign = -sign;
          position += sign;
        }
      }
    }
  }
});
