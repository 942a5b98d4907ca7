// The two promises. Each file in released/ records what one release had, and what it wrote. Its `commands` are run
// in a folder of its `files`, and must print its `fields`. Its `report` opens its results, and `shows` texts in order.
import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as gridUtils from '@reef/grid-utils';
import * as harness from '@reef/harness';
import * as replay from '@reef/harness/replay';
import { CHECKOUT, folder, read, snapshot, testWith } from '@reef/test-support';
import { Command } from 'commander';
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

const flagsIn = (help) => help.match(/(?<=^ {2})--[\w-]+/gm) ?? [];

/** A start of reef defines only the command that it runs, so here each is defined in this process. */
async function helpOf(name) {
  const command = new Command(name);
  (await import(`../src/${name}.ts`)).define(command);
  return command.helpInformation();
}

const { record, count, int, list, tree, graph, permutation, distinct, word, bigint } = harness;
const { sorted, decimal, charGrid, array, untilLine, untilEnd } = harness;
/** The descriptions whose seeds are recorded besides those of the problems. */
const DESCRIPTIONS = {
  mixed: () =>
    record()
      .line('n', count(3, 60))
      .line('t', tree('n', { weight: int(1, 9) }))
      .line('g', graph('n', 'n'))
      .line('p', permutation('n'))
      .line('d', distinct('n', 1, 100))
      .line('w', word('n'))
      .line('b', bigint(0n, 10n ** 18n)),
  open: () =>
    record()
      .line('n', count(1, 20))
      .line('s', sorted(list('n', decimal(0, 9, 2))))
      .line('c', charGrid('n', 3, '.#'))
      .line('a', array([1, 9], int(1, 9)))
      .line('u', untilLine('0', [1, 9], int(1, 9)))
      .line('e', untilEnd([1, 9], int(1, 9))),
};

test('the built command prints the flags that its definition has, and --sandbox', async () => {
  const { stdout, exitCode } = await reef(CHECKOUT, ['stress', '--help']);
  expect([exitCode, flagsIn(stdout)]).toEqual([0, [...flagsIn(await helpOf('stress')), '--sandbox']]);
});

describe.each(readdirSync(RELEASED))('%s', (name) => {
  const { flags, exports, needs = [], commands, report, fields, seeds, files } = JSON.parse(read(RELEASED, name));

  test('its commands and flags are still there', async () => {
    const { stdout, exitCode } = await reef(CHECKOUT, ['--help']);
    expect([exitCode, missing(Object.keys(flags).join(' '), stdout.match(/(?<=^ {2})[a-z]+(?= {2})/gm))]).toEqual([
      0,
      [],
    ]);
    for (const [command, own] of Object.entries(flags))
      expect(missing(own, flagsIn(await helpOf(command))), command).toEqual([]);
  });

  test('its exports are still there', () => {
    expect([
      missing(exports.harness, Object.keys(harness)),
      missing(exports.replay ?? '', Object.keys(replay)),
      missing(exports.gridUtils, Object.keys(gridUtils)),
    ]).toEqual([[], [], []]);
  });

  testWith(...needs)('its workspace opens unchanged, and every document keeps its fields', async () => {
    const root = folder(files);
    const before = snapshot(root);
    for (const [command, { line, exitCode }] of Object.entries(commands)) {
      const document = await reefJson(root, line.split(' '));
      expect([document.exitCode, missing(fields[command], fieldsOf(document))], command).toEqual([exitCode, []]);
      const verdicts = ({ results }) => results.map((cell) => [cell.problem, cell.solver, cell.case, cell.verdict]);
      if (command === 'test') expect(verdicts(document)).toEqual(verdicts(JSON.parse(files['test.json'])));
    }
    expect(snapshot(root)).toEqual(before);
  });

  test('its results open, and say what they said', async () => {
    const { exitCode, stdout } = await reef(folder(files), [...report.line.split(' '), '--html', 'page.html']);
    const inOrder = report.shows.map((text) => text.replace(/[^\w ]/g, '\\$&')).join('[^]*');
    expect([exitCode, stdout]).toEqual([report.exitCode, expect.stringMatching(new RegExp(inOrder))]);
  });

  test.each(Object.keys(seeds))('a seed of %s keeps its text', async (id) => {
    const input = DESCRIPTIONS[id]?.() ?? (await import(join(CHECKOUT, 'problems', id, 'input.ts'))).default;
    const texts = input.generatorNames.flatMap((generator) =>
      [1, 3, 7, input.largestSize].flatMap((size) =>
        [1, 2, 3, 4].map((seed) => input.sample({ generator, seed, size })),
      ),
    );
    expect(createHash('sha256').update(texts.join('')).digest('hex').slice(0, 16)).toBe(seeds[id]);
  });
});
