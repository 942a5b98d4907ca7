import type { Field } from './field.ts';
import { quoted } from './text-layout.ts';

/** A value of `either`: the first token of its line, and the fields that follow it. */
export type Tagged<Kinds> = {
  [Tag in keyof Kinds]: { tag: `${Tag & (string | number)}` } & (Kinds[Tag] extends Field<infer T> ? T : never);
}[keyof Kinds];

/** A line whose first token says which record follows, as a query's does: `{ 1: update, 2: question }`. */
export function either<Kinds extends Record<string, Field<object>>>(kinds: Kinds): Field<Tagged<Kinds>> {
  const tags = Object.keys(kinds);
  const field: Field<{ tag: string }> = {
    read(reader, scope, path) {
      const tag = reader.token(path);
      if (!tags.includes(tag))
        reader.fail(`${path} starts with ${quoted(tag)}, which is not one of ${tags.join(', ')}`);
      return { tag, ...kinds[tag].read(reader, scope, `${path}.${tag}`) };
    },
    write(value, writer, scope) {
      writer.token(value.tag);
      kinds[value.tag].write(value, writer, scope);
    },
    generate(draw, scope, name) {
      // Lines of one kind alone seldom ask for any work, so no shape decides the tag.
      const tag = draw.shape.values ? draw.random.pick(tags) : tags[draw.value(name, 0, tags.length - 1)];
      return { tag, ...kinds[tag].generate(draw, scope, draw.pathOf(name, tag)) };
    },
    *shrink(value, scope) {
      for (const simpler of kinds[value.tag].shrink(value, scope)) yield { tag: value.tag, ...simpler };
    },
    fit: (value, scope, cut) => ({ tag: value.tag, ...kinds[value.tag].fit(value, scope, cut) }),
  };
  return field as Field<Tagged<Kinds>>;
}
