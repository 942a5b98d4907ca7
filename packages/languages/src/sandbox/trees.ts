import { listEntries } from '@reef/core/list-files';
import { isInside, realPath, statIfPresent } from '@reef/core/paths';

/**
 * The trees as real paths, each once, without the `hidden` ones. Landlock can only grant, so a tree that holds a hidden
 * one is replaced by its other parts. A tree inside a hidden one stays, as a toolchain in the home folder must.
 */
export function treesWithout(trees: string[], hidden: string[]): string[] {
  const secrets = hidden.map(realPath);
  const partsOf = (tree: string): string[] => {
    if (!secrets.some((secret) => isInside(tree, secret))) return [tree];
    if (secrets.includes(tree)) return [];
    return listEntries(tree).flatMap(({ path, isLink }) => (isLink ? [] : partsOf(path)));
  };
  const parts = [...new Set(trees.filter(statIfPresent).map(realPath).flatMap(partsOf))];
  return parts.filter((part) => !parts.some((other) => other !== part && part.startsWith(`${other}/`)));
}
