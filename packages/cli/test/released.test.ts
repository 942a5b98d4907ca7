// The two promises. Each file in released/ records what one release had, and what it wrote.
import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as gridUtils from '@reef/grid-utils';
import * as harness from '@reef/harness';
import { CHECKOUT, folder, read, snapshot } from '@reef/test-support';
import { describe, expect, test } from 'vitest';
import { reef, reefJson } from './command.ts';

const RELEASED = join(CHECKOUT, 'packages/cli/test/released');
const fieldsOf = (value, above = '') =>
  Array.isArray(value)
    ? value.flatMap((item) => fieldsOf(item, above))
    : Object.entries(typeof value === 'object' ? (value ?? {}) : {}).flatMap(([key, inner]) => [
        above + key,
        ...fieldsOf(inner, `${above}${key}.`),
      ]);
const missing = (words, present) => words.split(' ').filter((word) => word && !present.includes(word));

describe.each(readdirSync(RELEASED))('%s', (name) => {
  const { flags, exports, fields, seeds, files } = JSON.parse(read(RELEASED, name));

  test('its commands and flags are still there', async () => {
    for (const [command, own] of Object.entries(flags)) {
      const { stdout, exitCode } = await reef(CHECKOUT, [command, '--help']);
      expect([exitCode, missing(own, stdout.match(/(?<=^ {2})--[\w-]+/gm) ?? [])], command).toEqual([0, []]);
    }
  });

  test('its exports are still there', () => {
    expect([
      missing(exports.harness, Object.keys(harness)),
      missing(exports.gridUtils, Object.keys(gridUtils)),
    ]).toEqual([[], []]);
  });

  test('its workspace opens unchanged, and every document keeps its fields', async () => {
    const root = folder(files);
    const before = snapshot(root);
    const commands = {
      test: [],
      bench: ['sum', '--only', 'loop', '--seconds', '0.05'],
      stress: ['sum', '--solver', 'wrong-drops-last', '--seed', '1', '--no-save'],
      list: [],
      validate: ['sum'],
      doctor: [],
    };
    for (const [command, args] of Object.entries(commands)) {
      const document = await reefJson(root, [command, ...args]);
      expect([document.exitCode, missing(fields[command], fieldsOf(document))], command).toEqual([
        Number(command === 'stress'),
        [],
      ]);
      const verdicts = ({ results }) => results.map((cell) => [cell.problem, cell.solver, cell.case, cell.verdict]);
      if (command === 'test') expect(verdicts(document)).toEqual(verdicts(JSON.parse(files['test.json'])));
    }
    expect(snapshot(root)).toEqual(before);
  });

  test('its results open, with its hot loops marked unchecked', async () => {
    const { exitCode, stdout } = await reef(folder(files), [
      'report',
      'test.json',
      'bench.json',
      '--html',
      'page.html',
    ]);
    expect([exitCode, stdout]).toEqual([
      0,
      expect.stringMatching(/All as expected[\s\S]*length \(2 cases, unchecked\)/),
    ]);
  });

  test.each(Object.keys(seeds))('a seed of %s keeps its text', async (id) => {
    const { record, count, int, tree, graph, permutation, distinct, word, bigint } = harness;
    const input =
      id === 'mixed'
        ? record()
            .line('n', count(3, 60))
            .line('t', tree('n', { weight: int(1, 9) }))
            .line('g', graph('n', 'n'))
            .line('p', permutation('n'))
            .line('d', distinct('n', 1, 100))
            .line('w', word('n'))
            .line('b', bigint(0n, 10n ** 18n))
        : (await import(join(CHECKOUT, 'problems', id, 'input.ts'))).default;
    const texts = input.generatorNames.flatMap((generator) =>
      [1, 3, 7, input.largestSize].flatMap((size) =>
        [1, 2, 3, 4].map((seed) => input.sample({ generator, seed, size })),
      ),
    );
    expect(createHash('sha256').update(texts.join('')).digest('hex').slice(0, 16)).toBe(seeds[id]);
  });
});
