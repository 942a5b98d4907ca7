/** One of eight directions, numbered clockwise from up. Rows grow downwards. */
export type Direction = 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7;
/** Up, right, down or left. */
export type Orthogonal = 0 | 2 | 4 | 6;

export const UP = 0;
export const UP_RIGHT = 1;
export const RIGHT = 2;
export const DOWN_RIGHT = 3;
export const DOWN = 4;
export const DOWN_LEFT = 5;
export const LEFT = 6;
export const UP_LEFT = 7;

/** The four directions that cross an edge, clockwise from up. */
export const ORTHOGONALS: readonly Orthogonal[] = [0, 2, 4, 6];
/** The four directions that cross a corner, clockwise from up-right. */
export const DIAGONALS: readonly Direction[] = [1, 3, 5, 7];
/** All eight directions, clockwise from up. */
export const ALL_DIRECTIONS: readonly Direction[] = [0, 1, 2, 3, 4, 5, 6, 7];

/** The change of row in one step, indexed by direction. */
export const ROW_STEP: readonly number[] = [-1, -1, 0, 1, 1, 1, 0, -1];
/** The change of column in one step, indexed by direction. */
export const COL_STEP: readonly number[] = [0, 1, 1, 1, 0, -1, -1, -1];

/** Turns clockwise by any whole number of eighths; a negative number turns the other way. O(1). */
export function turn(direction: Direction, eighths: number): Direction {
  return ((direction + eighths) & 7) as Direction;
}

/** A quarter turn clockwise. O(1). */
export function turnRight(direction: Orthogonal): Orthogonal;
export function turnRight(direction: Direction): Direction;
export function turnRight(direction: Direction): Direction {
  return turn(direction, 2);
}

/** A quarter turn counter-clockwise. O(1). */
export function turnLeft(direction: Orthogonal): Orthogonal;
export function turnLeft(direction: Direction): Direction;
export function turnLeft(direction: Direction): Direction {
  return turn(direction, -2);
}

/** A half turn. O(1). */
export function opposite(direction: Orthogonal): Orthogonal;
export function opposite(direction: Direction): Direction;
export function opposite(direction: Direction): Direction {
  return turn(direction, 4);
}

/** Reads directions as a statement numbers them: `numbered(1, [UP, DOWN])(2)` is `DOWN`. It throws for other numbers. O(1). */
export function numbered<D extends Direction>(first: number, directions: readonly D[]): (number: number) => D {
  return (number) => {
    const direction = directions[number - first];
    if (direction === undefined)
      throw new RangeError(`Directions are numbered ${first}..${first + directions.length - 1}, but this is ${number}`);
    return direction;
  };
}
