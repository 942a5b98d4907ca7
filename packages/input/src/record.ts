import type { Draw } from './draw.ts';
import { type Field, halvings } from './field.ts';
import { type Cut, Scope } from './size.ts';
import { InputError, type LineReader, type LineWriter } from './text-layout.ts';

const ATTEMPTS = 200;

/** A field, or a function that makes one from the values before it. */
export type FieldFrom<Earlier, T> = Field<T> | ((earlier: Earlier) => Field<T>);

type Values = Record<string, unknown>;

export interface Member {
  name: string;
  field: FieldFrom<Values, unknown>;
  startsLine: boolean;
}

export interface Rule {
  name: string;
  holds: (values: Values) => boolean;
}

/** Named fields in order, with rules that span them. */
export class RecordField<T> implements Field<T> {
  protected readonly members: Member[];
  protected readonly rules: Rule[];

  constructor(members: Member[], rules: Rule[]) {
    this.members = members;
    this.rules = rules;
  }

  read(reader: LineReader, outer: Scope, path: string): T {
    const firstLine = reader.lineNumber;
    const values = this.walk(outer, (field, scope, { name, startsLine }) => {
      if (startsLine) reader.breakLine();
      return field.read(reader, scope, path === '' ? name : `${path}.${name}`);
    });
    const broken = this.brokenRule(values);
    if (broken === undefined) return values as T;
    const where = firstLine === reader.lineNumber ? `line ${firstLine}` : `lines ${firstLine} to ${reader.lineNumber}`;
    throw new InputError(`${path || 'the input'} breaks the rule "${broken}"`, where);
  }

  write(value: T, writer: LineWriter, outer: Scope): void {
    this.walk(outer, (field, scope, { name, startsLine }) => {
      const member = (value as Values | undefined)?.[name];
      if (member === undefined) throw new TypeError(`the value has no "${name}"`);
      if (startsLine) writer.breakLine();
      field.write(member, writer, scope);
      return member;
    });
  }

  generate(draw: Draw, outer: Scope, path: string): T {
    const again = this.rules.length > 0 ? draw.checkpoint() : undefined;
    for (let attempt = 1; ; attempt++) {
      const values = this.walk(outer, (field, scope, { name }) => field.generate(draw, scope, draw.pathOf(path, name)));
      const broken = draw.obeysRules ? this.brokenRule(values) : undefined;
      if (broken === undefined) return values as T;
      if (attempt === ATTEMPTS) {
        throw new RangeError(
          `${ATTEMPTS} attempts could not satisfy the rule "${broken}"; add a generator named "random" that does`,
        );
      }
      again?.();
    }
  }

  *shrink(value: T, outer: Scope): Generator<T> {
    const values = value as Values;
    const fields: { name: string; field: Field<unknown>; scope: Scope }[] = [];
    this.walk(outer, (field, scope, { name }) => {
      fields.push({ name, field, scope });
      return values[name];
    });
    for (const { name, field } of fields) {
      if (field.countBounds) yield* this.lowerCount(values, name, field.countBounds, outer);
    }
    for (const { name, field, scope } of fields) {
      if (field.countBounds) continue;
      for (const simpler of field.shrink(values[name], scope)) yield this.refit({ ...values, [name]: simpler }, outer);
    }
  }

  fit(value: T, outer: Scope, cut?: Cut): T {
    const hidden = this.members.some(({ name }) => name === cut?.count);
    return this.refit(value as Values, outer, hidden ? undefined : cut);
  }

  /** Inside a function's argument, a record is an array of its fields. */
  adopt(json: unknown, outer: Scope): T {
    return this.adoptAll(json, this.argumentNames(), outer);
  }

  /** The fields that are no counts. */
  protected argumentNames(): string[] {
    return this.members
      .filter(({ field }) => typeof field === 'function' || !field.countBounds)
      .map(({ name }) => name);
  }

  protected adoptAll(json: unknown, names: string[], outer: Scope): T {
    if (!Array.isArray(json) || json.length !== names.length)
      throw new TypeError(`${names.length} values were expected`);
    let own = outer;
    const values = this.walk(outer, (field, scope, { name }) => {
      own = scope;
      const value = json[names.indexOf(name)];
      if (names.includes(name)) return field.adopt ? field.adopt(value, scope) : value;
      scope.unknown = (scope.unknown ?? new Set<string>()).add(name);
      return field.countBounds?.max;
    });
    // Nothing shows how wide a grid with no rows is.
    for (const { name, field } of this.members)
      if (own.unknown?.has(name) && typeof field !== 'function') values[name] = field.countBounds?.min;
    return values as T;
  }

  /** The greatest upper bound of a length inside the fields, with every count at 1. */
  protected largestInnerLength(draw: Draw): number {
    let largest = 0;
    this.walk(new Scope(), (field, scope, { name }) => {
      draw.largestBound = 0;
      const value = field.generate(draw, scope, `.${name}`);
      if (!field.countBounds) largest = Math.max(largest, draw.largestBound);
      return value;
    });
    return largest;
  }

  /** The greatest upper bound of a count, with the counts before it at their least. */
  protected largestCount(draw: Draw): number {
    let largest = 1;
    this.walk(new Scope(), (field, scope, { name }) => {
      largest = Math.max(largest, field.countBounds?.max ?? 0);
      return field.generate(draw, scope, name);
    });
    return largest;
  }

  /** Every way to drop a stretch of what the count counts, longest stretches first. */
  private *lowerCount(
    values: Values,
    count: string,
    { min, step = 1 }: { min: number; step?: number },
    outer: Scope,
  ): Generator<T> {
    for (const steps of halvings(Math.floor(((values[count] as number) - min) / step))) {
      const removed = steps * step;
      const lowered = { ...values, [count]: (values[count] as number) - removed };
      const cutAt = (start: number, innerStart: number): Cut => ({
        count,
        removed,
        start,
        inner: { count, removed, start: innerStart },
      });
      const first = cutAt(0, 0);
      yield this.refit(lowered, outer, first);
      for (const start of startsOf(first)) {
        for (const innerStart of startsOf(first.inner)) {
          if (start > 0 || innerStart > 0) yield this.refit(lowered, outer, cutAt(start, innerStart));
        }
      }
    }
  }

  private refit(values: Values, outer: Scope, cut?: Cut): T {
    return this.walk(outer, (field, scope, { name }) => field.fit(values[name], scope, cut)) as T;
  }

  private brokenRule(values: Values): string | undefined {
    return this.rules.find((rule) => !rule.holds(values))?.name;
  }

  private walk(outer: Scope, valueFor: (field: Field<unknown>, scope: Scope, member: Member) => unknown): Values {
    const scope = new Scope(outer);
    for (const member of this.members) {
      const field = typeof member.field === 'function' ? member.field(scope.values) : member.field;
      scope.values[member.name] = valueFor(field, scope, member);
      if (field.countBounds) scope.counts.add(member.name);
    }
    return scope.values;
  }
}

function startsOf(cut: Cut | undefined): number[] {
  if (cut?.seen === undefined || cut.seen.surplus === 0) return [0];
  const { surplus, lastStart } = cut.seen;
  return Array.from({ length: Math.ceil(lastStart / surplus) + 1 }, (_, step) => Math.min(step * surplus, lastStart));
}
