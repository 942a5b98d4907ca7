// Builds and runs one of the scripts in benchmarks/.
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const names = readdirSync('benchmarks')
  .flatMap((file) => /^(.*)\.ts$/.exec(file)?.[1] ?? [])
  .filter((name) => name !== 'rig');
const [name] = process.argv.splice(2, 1);
if (!names.includes(name)) {
  console.error(`Usage: npm run benchmark -- ${names.join('|')}`);
  process.exit(2);
}
const outfile = resolve('.reef/benchmarks', `${name}.mjs`);
await build({ entryPoints: [`benchmarks/${name}.ts`], outfile, bundle: true, platform: 'node', format: 'esm' });
await import(pathToFileURL(outfile).href);
