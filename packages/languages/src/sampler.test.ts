import { expect, test } from 'vitest';
import { ownPlacesIn } from './c/sampler.ts';
import { samplesIn as javaSamplesIn } from './java/sampler.ts';
import { samplesIn as pythonSamplesIn } from './python/sampler.ts';
import { samplesOf } from './script/sampler.ts';

const at = (line, weight, path = 'a') => ({ place: { path, line }, weight });

test("an inlined library line counts for the user's line that it was inlined into", () => {
  const printed = '0x01\n/usr/algo.h:9 (discriminator 3)\na:5\na:10\n0x02\n??:0\n0x03\na:?\n';
  const places = ownPlacesIn(printed, (path) => (path === 'a' ? path : undefined));
  expect(places).toEqual([{ path: 'a', line: 5 }, undefined, undefined]);
});

test("Java's pauses only fill the gaps in the recording", () => {
  const ownPath = (name) => (name === 'Main' ? 'a' : undefined);
  const samples = javaSamplesIn(
    '1001 Pair:3 Main:7 Main:2\n1003 ReefSampler:1\n',
    '1010 Main:8\n1030 Main:9\n',
    ownPath,
  );
  expect(samples).toEqual([at(7, 1), at(9, 10)]);
});

test('the time in which Python was stuck counts for the line that it was stopped at', () => {
  const text =
    '0.004 1 /한/a.py\nTimeout (0:00:01)!\n  File "/x/sampler.py", line 9 in f\n  File "/\\ud55c/a.py", line 2 in <module>\n';
  expect(pythonSamplesIn(text, '/한/a.py', 1004)).toEqual({
    samples: [at(1, 2, '/한/a.py'), at(2, 500, '/한/a.py')],
    wasStopped: true,
  });
});

test("Node's library counts for the line that names it, and its start-up for nothing", () => {
  const node = (id, functionName, url, rest) => ({ id, callFrame: { functionName, url, lineNumber: 0 }, ...rest });
  const nodes = [
    node(1, '(root)', '', { children: [2, 4, 5] }),
    node(2, '', 'main', { children: [3], positionTicks: [{ line: 1, ticks: 4 }] }),
    node(3, 'log', 'node:console', { hitCount: 6 }),
    node(4, 'load', 'node:modules', { hitCount: 50 }),
    node(5, '(garbage collector)', '', { hitCount: 2 }),
  ];
  const script = { urls: ['main'], lines: ['let x = 1;', 'console.log(x);'], placeOf: (line) => ({ path: 'a', line }) };
  expect(samplesOf({ nodes, samples: [4, 5, 3, 5] }, script)).toEqual([at(1, 4), at(2, 6), { weight: 1 }]);
});
