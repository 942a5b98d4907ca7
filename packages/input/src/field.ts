import type { Draw } from './draw.ts';
import type { Cut, Scope, Size } from './size.ts';
import type { LineReader, LineWriter } from './text-layout.ts';

/** A part of an input. Make fields with `int`, `list` and the rest: the members here are Reef's own, and may change. */
export interface Field<T> {
  /** Set on a `count`. */
  readonly countBounds?: { min: number; max: number; step?: number };
  /** Set on an `int`, which may be any whole number between these. */
  readonly range?: { min: number; max: number };
  /** Set on a `list` and on `lines`. */
  readonly items?: { size: Size; field: Field<unknown> };
  /** Parses and validates. `path` names the value in errors. */
  read(reader: LineReader, scope: Scope, path: string): T;
  write(value: T, writer: LineWriter, scope: Scope): void;
  generate(draw: Draw, scope: Scope, name: string): T;
  /** Simpler values, boldest first. Some may be invalid; the caller drops those. */
  shrink(value: T, scope: Scope): Iterable<T>;
  /** The nearest value that suits the scope, after earlier values have shrunk. */
  fit(value: T, scope: Scope, cut?: Cut): T;
  /** The value that a function's argument stands for. A count that is no argument is set from the lengths it finds. */
  adopt?(json: unknown, scope: Scope): T;
}

/** distance, distance / 2, ..., 1. */
export function* halvings(distance: number): Generator<number> {
  for (let step = distance; step >= 1; step = Math.floor(step / 2)) yield step;
}
