// Holds the table in docs/architecture.md: imports run one way.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

const BASE = ['core', 'cache', 'input', 'inference', 'process', 'results'];
const JUDGING = [...BASE, 'language', 'problem', 'judge'];
const FEATURES = ['stress', 'bench', 'replay', 'authoring', 'matrix'];

/** @type {Record<string, string[]>} What each folder of the harness may import, besides itself. */
const LAYERS = {
  core: [],
  input: [],
  inference: ['core', 'input'],
  cache: ['core'],
  process: ['core', 'cache'],
  results: ['core'],
  language: ['core', 'cache', 'process'],
  problem: ['core', 'cache', 'input', 'results', 'language'],
  judge: JUDGING,
  ...Object.fromEntries(FEATURES.map((feature) => [feature, JUDGING])),
  check: [...JUDGING, 'stress'],
  strength: [...JUDGING, 'stress'],
  report: ['core', 'results'],
  cli: [...JUDGING, ...FEATURES, 'check', 'strength', 'report'],
  'index.ts': ['input', 'bench', 'judge'],
};

/**
 * Why this import is not allowed, if it is not.
 * @param {string} file From the checkout's root.
 * @param {string} specifier
 */
export function faultOf(file, specifier) {
  const [kind, name, , layer] = file.split('/');
  const home = `${kind}/${name}/`;
  if (!specifier.startsWith('.')) {
    if (kind === 'problems')
      return specifier.startsWith('@problems/') ? 'problems do not import each other' : undefined;
    if (name === 'grid-utils' || layer === 'input') return 'this folder ships as source, and has no dependencies';
    return /^@(reef|problems)\//.test(specifier) ? 'the harness imports neither grid-utils nor a problem' : undefined;
  }
  const target = posix.join(posix.dirname(file), specifier);
  if (!target.startsWith(home)) return 'it leaves its package';
  const targetLayer = target.split('/')[3];
  if (name !== 'harness' || targetLayer === layer || LAYERS[layer]?.includes(targetLayer)) return undefined;
  return `${layer} may not import ${targetLayer}`;
}

/**
 * @param {string} folder
 * @returns {string[]}
 */
function sourcesIn(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.isDirectory())
      return /^(node_modules|\..*)$/.test(entry.name) ? [] : sourcesIn(`${folder}/${entry.name}`);
    return /(?<!\.test)\.ts$/.test(entry.name) ? [`${folder}/${entry.name}`] : [];
  });
}

if (process.argv[1]?.endsWith('check-imports.mjs')) {
  const files = ['packages/grid-utils/src', 'packages/harness/src', 'problems'].flatMap(sourcesIn);
  const faults = files.flatMap((file) =>
    [
      ...readFileSync(file, 'utf8').matchAll(
        /^(?:(?:import|export)\b[^;'`]*\bfrom |import )'([^']+)'|\bimport\('([^']+)'\)/gm,
      ),
    ].flatMap((found) => {
      const fault = faultOf(file, found[1] ?? found[2]);
      return fault ? `${file} imports ${found[1] ?? found[2]}, but ${fault}` : [];
    }),
  );
  console.log(faults.join('\n') || `Imports run one way in ${files.length} files.`);
  process.exitCode = Number(faults.length > 0);
}
