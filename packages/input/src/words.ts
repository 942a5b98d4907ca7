import { lines, shrinkItems } from './collections.ts';
import { type Field, halvings } from './field.ts';
import { planCut, type Scope, type Size } from './size.ts';
import { quoted } from './text-layout.ts';

const LOWER_CASE = 'abcdefghijklmnopqrstuvwxyz';

/** An exact size, or the least and the greatest length. */
export type Length = Size | readonly [min: number, max: number];

/** One of the listed numbers or words. */
export function oneOf<const T extends string | number | boolean>(...choices: T[]): Field<T> {
  return {
    read(reader, _scope, path) {
      const token = reader.token(path);
      const choice = choices.find((candidate) => String(candidate) === token);
      return choice ?? reader.fail(`${path} is ${quoted(token)}, which is not one of ${choices.join(', ')}`);
    },
    write: (value, writer) => writer.token(String(value)),
    generate: (draw, _scope, name) => choices[draw.value(name, 0, choices.length - 1)],
    shrink: (value) => choices.slice(0, choices.indexOf(value)),
    fit: (value) => (choices.includes(value) ? value : choices[0]),
  };
}

/** One token made of the alphabet's characters. */
export function word(length: Length, alphabet = LOWER_CASE): Field<string> {
  return characters(length, [...alphabet], false);
}

/** Rows of characters with no spaces between, each as a string. */
export function charGrid(rows: Size, cols: Size, alphabet: string): Field<string[]> {
  return lines(rows, word(cols, alphabet));
}

/** The rest of a line, which may hold spaces, though not at its ends. */
export function text(length: Length, alphabet = `${LOWER_CASE} `): Field<string> {
  return characters(length, [...alphabet], true);
}

function characters(length: Length, alphabet: string[], wholeLine: boolean): Field<string> {
  const range = Array.isArray(length) ? (length as readonly [number, number]) : undefined;
  const bounds = (scope: Scope) => range ?? [scope.lengthOf(length as Size), scope.lengthOf(length as Size)];
  const visible = alphabet.filter((char) => char !== ' ');
  const simplest = [...visible].sort()[0];
  return {
    read(reader, scope, path) {
      const [min, max] = bounds(scope);
      const value = wholeLine || min === 0 ? reader.restOfLine() : reader.token(path);
      const chars = [...value];
      const stranger = chars.find((char) => !alphabet.includes(char));
      if (stranger) reader.fail(`${path} holds ${quoted(stranger)}, which is not in ${quoted(alphabet.join(''))}`);
      if (chars.length < min || chars.length > max) {
        reader.fail(`${path} has ${chars.length} characters, but must have ${min === max ? min : `${min} to ${max}`}`);
      }
      if (range) reader.onBounded?.(`${path}.length`, chars.length, min, max);
      return value;
    },
    adopt(json, scope) {
      if (!range && typeof json === 'string') scope.learn(length as Size, [...json].length);
      return json as string;
    },
    write: (value, writer) => writer.token(value.trim()),
    generate(draw, scope, name) {
      const [min, max] = bounds(scope);
      const count = draw.count(min, max, range && `${name}.length`);
      return Array.from({ length: count }, (_, at) => {
        const choices = at === 0 || at === count - 1 ? visible : alphabet;
        return choices[draw.value(name, 0, choices.length - 1)];
      }).join('');
    },
    *shrink(value, scope) {
      const chars = [...value];
      for (const surplus of halvings(chars.length - bounds(scope)[0])) {
        for (let start = 0; start + surplus <= chars.length; start += surplus)
          yield chars.toSpliced(start, surplus).join('');
      }
      for (const simpler of shrinkItems(chars, (char) => (char === simplest ? [] : [simplest]))) yield simpler.join('');
    },
    fit(value, scope, cut) {
      const chars = [...value];
      if (range) return chars.slice(0, range[1]).join('');
      const { start, surplus } = planCut(chars.length, length as Size, scope, cut);
      return chars.toSpliced(start, surplus).join('');
    },
  };
}
