import { readFileSync } from 'node:fs';
import type { Profiler } from 'node:inspector';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isFile, realPath } from '@reef/core/paths';
import type { Launchable } from '@reef/runner/run';
import type { Sample, Sampler } from '../sampler.ts';
import { nodeWorker } from './node-worker.ts';
import { sourcePlacesOf } from './source-map.ts';

const PROFILE = 'profile.json';
const LAST_COLUMN = 1000;

type Node = Profiler.ProfileNode;

/** A built script, as far as its profile needs it. */
export interface BuiltScript {
  urls: string[];
  lines: string[];
  /** Nothing for a line that comes from a library, or from Reef. */
  placeOf(line: number): Sample['place'];
}

/** `ownPath` gives the user's file for a path in the source map, and nothing for a library's. */
export function scriptSampler(
  cold: Launchable,
  scriptPath: string,
  ownPath: (source: string) => string | undefined,
): Sampler {
  const sourceOf = sourcePlacesOf(scriptPath);
  const lines = readFileSync(scriptPath, 'utf8').split('\n');
  const script: BuiltScript = {
    urls: [scriptPath, realPath(scriptPath)].flatMap((path) => [path, pathToFileURL(path).href]),
    lines,
    placeOf(line) {
      const source = sourceOf(line, (lines[line - 1] ?? '').search(/\S/) + 1) ?? sourceOf(line, LAST_COLUMN);
      const path = source && ownPath(source.path);
      return source && path ? { path, line: source.line } : undefined;
    },
  };
  const { argv } = nodeWorker('runtime/profile/sampler.cjs', { ...cold, scriptPath });
  return {
    stopsProgram: true,
    launchable: (folder, limitMs) => ({
      ...cold,
      argv: (room) => [...argv(room), join(folder, PROFILE), String(limitMs), scriptPath],
    }),
    async read(folder) {
      if (!isFile(join(folder, PROFILE))) return { samples: [], wasStopped: false };
      const profile = JSON.parse(readFileSync(join(folder, PROFILE), 'utf8'));
      return { samples: samplesOf(profile, script), wasStopped: profile.wasStopped };
    },
  };
}

/** V8 counts a built-in, such as `includes`, for the line that calls it. Any other library's time is a subtree. */
export function samplesOf(
  { nodes, samples: order = [] }: Pick<Profiler.Profile, 'nodes' | 'samples'>,
  script: BuiltScript,
): Sample[] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const childrenOf = ({ children = [] }: Node) => children.map((id) => byId.get(id) as Node);
  const isOwn = ({ callFrame: { url, lineNumber, functionName } }: Node) =>
    script.urls.includes(url) && (functionName === '' || script.placeOf(lineNumber + 1) !== undefined);
  const samples: Sample[] = [];
  const waiting: [Node, Sample['place']][] = [[nodes[0], undefined]];
  const underOwnCode = new Set<number>();
  for (const [node, caller] of waiting) {
    if (caller || isOwn(node)) underOwnCode.add(node.id);
    if (isOwn(node)) {
      for (const { line, ticks } of node.positionTicks ?? [])
        samples.push({ place: script.placeOf(line) ?? caller, weight: ticks });
      for (const child of childrenOf(node)) {
        const names = [child, ...childrenOf(child)].map(({ callFrame }) => callFrame.functionName);
        waiting.push([child, script.placeOf(callingLine(node, names, script.lines)) ?? caller]);
      }
      continue;
    }
    // What is not under the user's code is Node's start-up, or waiting.
    if (caller && node.hitCount) samples.push({ place: caller, weight: node.hitCount });
    for (const child of childrenOf(node)) waiting.push([child, caller]);
  }
  // The garbage collector has no stack. It counts where it has interrupted the user's code.
  let isInOwnCode = false;
  for (const id of order) {
    if (byId.get(id)?.callFrame.functionName !== '(garbage collector)') isInOwnCode = underOwnCode.has(id);
    else if (isInOwnCode) samples.push({ weight: 1 });
  }
  return samples;
}

/** V8 does not say from which line a call came. This takes the busiest line that names the callee, or else the first. */
function callingLine({ callFrame, positionTicks = [] }: Node, names: string[], lines: string[]): number {
  const calls = (line: number) => names.some((name) => name !== '' && lines[line - 1]?.includes(`${name}(`));
  const busiest = positionTicks.toSorted((a, b) => b.ticks - a.ticks).map(({ line }) => line);
  const start = callFrame.lineNumber + 1;
  const next = lines.findIndex((_, at) => at + 1 >= start && calls(at + 1)) + 1;
  return busiest.find(calls) ?? (next || busiest[0] || start);
}
