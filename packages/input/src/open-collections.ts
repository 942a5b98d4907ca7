// Collections whose length no count gives: the text itself shows where they end.
import { adoptItems, shrinkItems } from './collections.ts';
import { type Field, halvings } from './field.ts';
import type { Scope } from './size.ts';
import { type LineReader, LineWriter } from './text-layout.ts';

type Range = readonly [min: number, max: number];

/** Items on lines of their own, until a line that is exactly `last`, such as "0 0". */
export function untilLine<T>(last: string, length: Range, item: Field<T>): Field<T[]> {
  return open(length, item, true, (reader) => reader.ahead === last, last);
}

/** Items on lines of their own, until the end of the input. */
export function untilEnd<T>(length: Range, item: Field<T>): Field<T[]> {
  return open(length, item, true, (reader) => reader.atEnd());
}

/** Items on one line, until its end. */
export function array<T>(length: Range, item: Field<T>): Field<T[]> {
  return open(length, item, false, (reader) => reader.ahead === '');
}

function open<T>(
  [min, max]: Range,
  item: Field<T>,
  ownLines: boolean,
  isOver: (reader: LineReader) => boolean,
  last?: string,
): Field<T[]> {
  const looksLast = (value: T, scope: Scope) => {
    const writer = new LineWriter();
    item.write(value, writer, scope);
    return writer.finish().startsWith(`${last}\n`);
  };
  return {
    read(reader, scope, path) {
      const items: T[] = [];
      if (!ownLines) reader.begin();
      for (;;) {
        if (ownLines) reader.breakLine();
        if (isOver(reader)) break;
        if (reader.atEnd()) reader.fail(`${path} must end with the line "${last}"`);
        if (items.length === max) reader.fail(`${path} has more than ${max} items`);
        items.push(item.read(reader, scope, `${path}[${items.length}]`));
      }
      if (items.length < min) reader.fail(`${path} has ${items.length} items, but must have at least ${min}`);
      if (last !== undefined) reader.restOfLine();
      reader.onBounded?.(`${path}.length`, items.length, min, max);
      return items;
    },
    write(items, writer, scope) {
      if (!ownLines) writer.begin();
      for (const value of items) {
        if (ownLines) writer.breakLine();
        item.write(value, writer, scope);
      }
      if (last === undefined) return;
      writer.breakLine();
      writer.token(last);
    },
    adopt: (json, scope) => adoptItems(json, 0, item, scope),
    generate(draw, scope, name) {
      const count = `${name}#`.slice(name.lastIndexOf('.') + 1);
      const length = draw.pinned(`${name}.length`, min, max) ?? draw.count(min, max, count);
      return draw.repeat(length, count, () => {
        const again = draw.checkpoint();
        for (let attempt = 1; ; attempt++) {
          const value = item.generate(draw, scope, name);
          if (last === undefined || attempt === 200 || !looksLast(value, scope)) return value;
          again();
        }
      });
    },
    *shrink(items, scope) {
      for (const surplus of halvings(items.length - min)) {
        for (let start = 0; start < items.length; start += surplus)
          yield items.toSpliced(Math.min(start, items.length - surplus), surplus);
      }
      yield* shrinkItems(items, (value) => item.shrink(value, scope));
    },
    fit: (items, scope, cut) => items.slice(0, max).map((value) => item.fit(value, scope, cut)),
  };
}
