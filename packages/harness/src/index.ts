// What problem authors import. It ships as source, so it may import only the files that scripts/build.mjs copies with it.
export * from '@reef/input';

export { type HotLoop, hotLoop, oncePerInput, type Variant, variant } from './bench/hot-loop.ts';
export type { Checker } from './judge/checker-function.ts';
