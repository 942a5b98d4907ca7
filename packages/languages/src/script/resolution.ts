import { isBuiltin } from 'node:module';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { listFilesDeep } from '@reef/core/list-files';
import { ancestors, isFolder } from '@reef/core/paths';

const ENDINGS = ['', '.tsx', '.ts', '.jsx', '.js', '.css', '.json'];

/** The paths whose coming, going or retargeting could make esbuild resolve `specifier` from `folder` to another file. */
export function placesProbed(specifier: string, folder: string, nodePaths: string[] = []): string[] {
  if (isBuiltin(specifier) || /^(@reef\/(grid-utils|harness)|<runtime>|reef:)/.test(specifier)) return [];
  if (specifier.includes('*')) {
    const top = resolve(folder, dirname(`${specifier.split('*')[0]}x`));
    return [top, ...listFilesDeep(top).map((file) => dirname(file))];
  }
  if (specifier.startsWith('.') || isAbsolute(specifier)) return variantsOf(resolve(folder, specifier));
  const name = /^(@[^/]+\/)?[^/]+/.exec(specifier)?.[0] ?? specifier;
  return [
    ...ancestors(folder).map((above) => join(above, 'package.json')),
    ...[...ancestors(folder).map((above) => join(above, 'node_modules')), ...nodePaths].flatMap((installed) => [
      join(installed, name),
      join(installed, name, 'package.json'),
      ...(isFolder(join(installed, name)) ? variantsOf(join(installed, specifier)) : []),
    ]),
  ];
}

function variantsOf(path: string): string[] {
  return [
    ...ENDINGS.map((ending) => path + ending),
    path.replace(/\.([cm]?)js$/, '.$1ts'),
    ...(isFolder(path) ? [join(path, 'package.json')] : []),
  ];
}
