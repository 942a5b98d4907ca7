import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { workAhead } from './parallel.ts';

async function* upTo(last, error) {
  for (let item = 1; item <= last; item++) yield item;
  if (error) throw error;
}

test('results come in order, also when later work ends first', async () => {
  const [ended, results] = [[], []];
  const work = async (item) => {
    for (let turn = item; turn < 3; turn++) await nextTurn();
    ended.push(item);
    return 10 * item;
  };
  for await (const [item, result] of workAhead(upTo(3), () => 3, work)) results.push(`${item}: ${await result}`);
  expect(ended).toEqual([3, 2, 1]);
  expect(results).toEqual(['1: 10', '2: 20', '3: 30']);
});

test('as many items are in hand as the width of the moment allows', async () => {
  const [widths, begunByThen] = [[1, 3, 1, 1, 2, 2], []];
  let begun = 0;
  const width = () => widths[begunByThen.length] ?? 1;
  for await (const _ of workAhead(upTo(6), width, async () => begun++)) begunByThen.push(begun);
  expect(begunByThen).toEqual([1, 4, 4, 4, 6, 6]);
});

test("the source's error comes only after the items before it", async () => {
  const seen = [];
  const work = async () => {};
  const reading = async () => {
    for await (const [item] of workAhead(upTo(2, new Error('The source broke.')), () => 5, work)) seen.push(item);
  };
  await expect(reading()).rejects.toThrow('The source broke.');
  expect(seen).toEqual([1, 2]);
});

test('work that fails affects only its own item', async () => {
  const results = [];
  const work = (item) => (item === 2 ? Promise.reject('failed') : nextTurn(item));
  for await (const [, result] of workAhead(upTo(3), () => 3, work)) results.push(await result.catch(String));
  expect(results).toEqual([1, 'failed', 3]);
});

test('leaving early waits for the work that has begun, and leaves the source open', async () => {
  const [source, ended] = [upTo(9), []];
  const work = (item) => nextTurn().then(() => ended.push(item));
  for await (const _ of workAhead(source, () => 3, work)) break;
  expect(ended).toEqual([1, 2, 3]);
  expect(await source.next()).toEqual({ done: false, value: 4 });
});
