// A plain solver that shares no code with the others, and can make any one of the mistakes that solvers report.

/** Each mistake, and the stored case that was chosen to catch it. */
export const MISTAKES = {
  'stops-at-999': 'ends-at-1000',
  'stops-at-1001': 'ends-at-1001',
  'marks-while-others-choose': 'all-choose-at-once',
  'fades-while-others-choose': 'scents-fade-after-choices',
  'fades-early': 'scent-lasts-k-seconds',
  'fades-late': 'scent-is-gone-after-k',
  'no-first-scent': 'scent-at-time-zero',
  'scents-leave-with-shark': 'expelled-shark-keeps-scents',
  'own-scent-first': 'unscented-before-own',
  'own-scent-in-fixed-order': 'own-scent-by-preference',
  'keeps-facing': 'facing-follows-move',
  'keeps-facing-on-own-scent': 'facing-follows-retreat',
  'highest-stays': 'lowest-shark-stays',
  'first-to-arrive-stays': 'lowest-stays-from-below',
  'last-to-arrive-stays': 'lowest-stays-from-above',
  'loser-marks-cell': 'winner-marks-cell',
} as const;

export type Mistake = keyof typeof MISTAKES | 'none';

interface Shark {
  id: number;
  row: number;
  col: number;
  facing: number;
}

type Scents = { id: number; time: number }[][];

const STEPS = [
  [0, 0],
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
];

export function solveWith(mistake: Mistake, input: string): string {
  const [n, m, k, ...rest] = input.trim().split(/\s+/).map(Number);
  const life = k + Number(mistake === 'fades-late') - Number(mistake === 'fades-early');
  const scents: Scents = Array.from({ length: n }, () => Array.from({ length: n }, () => ({ id: 0, time: 0 })));
  const mark = ({ id, row, col }: Shark, time: number) => Object.assign(scents[row][col], { id, time });
  let sharks = Array.from({ length: m }, (_, at): Shark => {
    const cell = rest.indexOf(at + 1);
    return { id: at + 1, row: Math.floor(cell / n), col: cell % n, facing: rest[n * n + at] };
  });
  if (mistake !== 'no-first-scent') for (const shark of sharks) mark(shark, 0);
  const lastSecond = mistake === 'stops-at-999' ? 999 : mistake === 'stops-at-1001' ? 1001 : 1000;
  for (let second = 1; second <= lastSecond; second++) {
    const moved = inMovingOrder(sharks, mistake).map((shark) => {
      const orderAt = n * n + m + (shark.id - 1) * 16 + (shark.facing - 1) * 4;
      const next = step(
        shark,
        rest.slice(orderAt, orderAt + 4),
        (row, col) => ownerOf(scents, row, col, second - life),
        mistake,
      );
      if (mistake === 'marks-while-others-choose') mark(next, second);
      if (mistake === 'fades-while-others-choose') fadeOwn(scents, shark.id, second - life);
      return next;
    });
    const winners = new Map(moved.toReversed().map((shark) => [shark.row * n + shark.col, shark]));
    sharks = moved.filter((shark) => winners.get(shark.row * n + shark.col) === shark);
    for (const shark of mistake === 'loser-marks-cell' ? moved : sharks) mark(shark, second);
    if (mistake === 'scents-leave-with-shark') {
      for (const { id } of moved.filter((shark) => !sharks.includes(shark))) fadeOwn(scents, id, second);
    }
    if (sharks.length === 1) return `${second}\n`;
  }
  return '-1\n';
}

/** The first in this order stays where several meet. */
function inMovingOrder(sharks: Shark[], mistake: Mistake): Shark[] {
  const keys: Partial<Record<Mistake, (shark: Shark) => number>> = {
    'highest-stays': ({ id }) => -id,
    'first-to-arrive-stays': ({ row, col }) => row * 100 + col,
    'last-to-arrive-stays': ({ row, col }) => -row * 100 - col,
  };
  const key = keys[mistake] ?? (({ id }: Shark) => id);
  return sharks.toSorted((a, b) => key(a) - key(b));
}

function ownerOf(scents: Scents, row: number, col: number, oldest: number): number {
  const scent = scents[row]?.[col];
  return scent === undefined ? -1 : scent.time >= oldest ? scent.id : 0;
}

function fadeOwn(scents: Scents, id: number, upTo: number): void {
  for (const scent of scents.flat()) if (scent.id === id && scent.time <= upTo) scent.id = 0;
}

function step(shark: Shark, order: number[], ownerAt: (row: number, col: number) => number, mistake: Mistake): Shark {
  const towards = (directions: number[], ...owners: number[]) =>
    directions.find((direction) =>
      owners.includes(ownerAt(shark.row + STEPS[direction][0], shark.col + STEPS[direction][1])),
    );
  const forwards = towards(order, 0, mistake === 'own-scent-first' ? shark.id : 0);
  const direction = forwards ?? towards(mistake === 'own-scent-in-fixed-order' ? [1, 2, 3, 4] : order, shark.id) ?? 0;
  const keepsFacing =
    direction === 0 ||
    mistake === 'keeps-facing' ||
    (mistake === 'keeps-facing-on-own-scent' && forwards === undefined);
  return {
    id: shark.id,
    row: shark.row + STEPS[direction][0],
    col: shark.col + STEPS[direction][1],
    facing: keepsFacing ? shark.facing : direction,
  };
}
