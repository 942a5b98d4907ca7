// Writes dist/reef.vsix, from a finished dist/. It holds this system's esbuild, so it is for this system alone.
import { createWriteStream, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { build } from 'esbuild';
import { ZipFile } from 'yazl';
import { FOR_NODE, readManifest } from './build-options.mjs';
import { licenseNotices } from './licenses.mjs';

const TARGET = 'dist/reef.vsix';
const PLATFORM = `${process.platform}-${process.arch}`;
/** Only the command and the library use these. */
const LEFT_OUT =
  /^(types\/|(reef|index|vitest|task)\.js$|command\.|library-|reef\.vsix$|THIRD-PARTY)|^[^/]+-[A-Z0-9]{8}\.js$/;

const manifest = {
  ...JSON.parse(readFileSync('packages/vscode/manifest.json', 'utf8')),
  version: readManifest('.').version,
};
const built = mkdtempSync(join(tmpdir(), 'reef-extension-'));
try {
  const builds = await Promise.all([
    build({ ...FOR_NODE, outdir: built, entryPoints: { 'editor-engine': 'packages/vscode/src/engine/main.ts' } }),
    build({
      ...FOR_NODE,
      outdir: built,
      entryPoints: { extension: 'packages/vscode/src/extension.ts' },
      format: 'cjs',
      outExtension: { '.js': '.cjs' },
      external: ['vscode'],
      define: { ...FOR_NODE.define, 'import.meta.url': 'reefUrl' },
      banner: { js: "'use strict'; const reefUrl = require('node:url').pathToFileURL(__filename).href;" },
    }),
  ]);
  const esbuildManifest = createRequire(import.meta.url).resolve('esbuild/package.json');
  const binaryManifest = createRequire(esbuildManifest).resolve(`@esbuild/${PLATFORM}/package.json`);
  const files = new Map([
    ...filesIn('dist', 'dist').filter(([route]) => !LEFT_OUT.test(route.slice('dist/'.length))),
    ...filesIn(built, 'dist'),
    ...filesIn(dirname(esbuildManifest), 'node_modules/esbuild').filter(
      ([route]) => !/\/(bin|node_modules\/\.bin)\//.test(route),
    ),
    ...filesIn(dirname(binaryManifest), `node_modules/@esbuild/${PLATFORM}`),
  ]);
  const zip = new ZipFile();
  for (const [route, path] of files) zip.addFile(path, `extension/${route}`);
  const texts = {
    'extension/package.json': JSON.stringify(manifest, null, 2),
    'extension/THIRD-PARTY-LICENSES.txt': licenseNotices(builds.flatMap(({ metafile }) => metafile ?? [])),
    'extension.vsixmanifest': vsixManifest(),
    '[Content_Types].xml': contentTypes(),
  };
  for (const [route, text] of Object.entries(texts)) zip.addBuffer(Buffer.from(text), route);
  zip.end();
  await pipeline(zip.outputStream, createWriteStream(TARGET));
  console.log(`Wrote ${TARGET} for ${PLATFORM}: ${(statSync(TARGET).size / 2 ** 20).toFixed(1)} MB.`);
} finally {
  rmSync(built, { recursive: true, force: true });
}

/**
 * Each file below a folder, as its place in the extension and its path here.
 *
 * @param {string} folder
 * @param {string} place
 * @returns {[string, string][]}
 */
function filesIn(folder, place) {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((route) => statSync(join(folder, route)).isFile())
    .map((route) => [`${place}/${route.split(sep).join('/')}`, join(folder, route)]);
}

function vsixManifest() {
  const { name, version, publisher, displayName, description, engines } = manifest;
  return `<?xml version="1.0" encoding="utf-8"?>
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="${name}" Version="${version}" Publisher="${publisher}" TargetPlatform="${PLATFORM}"/>
    <DisplayName>${displayName}</DisplayName>
    <Description>${description}</Description>
    <Properties><Property Id="Microsoft.VisualStudio.Code.Engine" Value="${engines.vscode}"/></Properties>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Assets><Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json" Addressable="true"/></Assets>
</PackageManifest>
`;
}

function contentTypes() {
  return `<?xml version="1.0" encoding="utf-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
  <Default Extension=".json" ContentType="application/json"/>
  <Default Extension=".vsixmanifest" ContentType="text/xml"/>
</Types>
`;
}
