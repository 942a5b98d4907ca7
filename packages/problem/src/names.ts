import { basename } from 'node:path';
import { hashOf } from '@reef/core/hash';
import { groupBy } from '@reef/core/memo';
import { stemOf } from '@reef/core/paths';

const RESERVED = /^(con|prn|aux|nul|com\d|lpt\d|node_modules)(\.|$)/i;

/** Safe as a folder on every system, as a package name, and as a word of a command. */
export function isSafeId(id: string): boolean {
  return /^[a-z0-9]([\w.-]{0,62}[a-z0-9])?$/i.test(id) && !id.includes('..') && !RESERVED.test(id);
}

/** Windows takes these for devices, whatever their extension. */
export function isReservedName(name: string): boolean {
  return RESERVED.test(name);
}

/** A safe id or case name from any text. Empty if nothing of it can be used. */
export function slug(text: string): string {
  const plain = text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[^\w.-]+|\.{2,}/g, '-')
    .slice(0, 60)
    .replace(/^[_.-]+|[_.-]+$/g, '');
  return plain === '' || isSafeId(plain) ? plain : `p-${plain}`;
}

/** A file name that cannot leave its folder, or be hidden in it, and that every system can store. */
export function safeFileName(name: string): string {
  const plain = name
    .normalize()
    .replace(/[^\p{L}\p{N}_.+-]+/gu, '-')
    .slice(-90)
    .replace(/^[.+-]+/, '_');
  return RESERVED.test(plain) ? `_${plain}` : plain;
}

/** Gives out each name once, whatever its letter case: a name that is taken gets -2, -3 and so on. */
export function nameGiver(taken: string[] = []): (wanted: string) => string {
  const used = new Set(taken.map((name) => name.toLowerCase()));
  return (wanted) => {
    let name = wanted;
    for (let copy = 2; used.has(name.toLowerCase()); copy++) name = `${wanted}-${copy}`;
    used.add(name.toLowerCase());
    return name;
  };
}

/** A file goes by its name without the extension, unless another of `paths` would too. */
export function namesAmong(paths: string[]): (path: string) => string {
  const byStem = groupBy(paths, stemOf);
  return (path) =>
    (byStem.get(stemOf(path))?.some((other) => other !== path) ? basename(path) : stemOf(path)).normalize();
}

/** The id of a package. A name that is empty or only a number says too little, so it gets the site before it. */
export function packageId(packageName: string, origin: { site: string; id: string }): string {
  const name = slug(packageName);
  return /^\d*$/.test(name) ? `${origin.site}-${name || hashOf(origin.id).slice(0, 6)}` : name;
}
