// Each shark's whole swim is one bounce along an axis, so a column costs O(M + R * C).
import {
  Buckets,
  bounce,
  COL_STEP,
  DOWN,
  Grid,
  IntReader,
  LEFT,
  numbered,
  RIGHT,
  ROW_STEP,
  UP,
} from '@reef/grid-utils';
import { frame } from '@reef/harness/replay';

const directionOf = numbered(1, [UP, DOWN, RIGHT, LEFT]);

interface Shark {
  row: number;
  col: number;
  vertical: boolean;
  sign: number;
  speed: number;
  size: number;
}

export function solve(input: string): string {
  const reader = new IntReader(input);
  const [rows, cols, count] = reader.list(3);
  let sharks = Array.from({ length: count }, () => readShark(reader));
  let total = 0;
  frame('start', picture(sharks, rows, cols), { total });
  for (let col = 0; col < cols; col++) {
    const [caught] = sharks.filter((shark) => shark.col === col).sort((a, b) => a.row - b.row);
    total += caught?.size ?? 0;
    sharks = sharks.filter((shark) => shark !== caught);
    frame(`column ${col + 1}: catch`, picture(sharks, rows, cols), { total });
    for (const shark of sharks) swim(shark, rows, cols);
    sharks = survivors(sharks, new Grid(rows, cols));
    frame(`column ${col + 1}: swim`, picture(sharks, rows, cols));
  }
  return `${total}\n`;
}

function readShark(reader: IntReader): Shark {
  const [row, col, speed, heading, size] = reader.list(5);
  const direction = directionOf(heading);
  return {
    row: row - 1,
    col: col - 1,
    vertical: ROW_STEP[direction] !== 0,
    sign: ROW_STEP[direction] + COL_STEP[direction],
    speed,
    size,
  };
}

function swim(shark: Shark, rows: number, cols: number): void {
  const axis = shark.vertical ? 'row' : 'col';
  const { position, sign } = bounce(shark[axis], shark.sign, shark.speed, shark.vertical ? rows : cols);
  shark[axis] = position;
  shark.sign = sign;
}

function survivors(sharks: Shark[], sea: Grid): Shark[] {
  const crowds = new Buckets<Shark>(sea);
  for (const shark of sharks) crowds.add(sea.cellAt(shark.row, shark.col), shark);
  return crowds.occupied().map((cell) => crowds.at(cell).reduce((a, b) => (b.size > a.size ? b : a)));
}

/** Each shark is its size, which no other shark has. */
function picture(sharks: Shark[], rows: number, cols: number): Grid {
  const sea = new Grid(rows, cols);
  for (const { row, col, size } of sharks) sea.cells[sea.cellAt(row, col)] = size;
  return sea;
}
