// What problem authors import. It ships as source, so nothing here may import a package.
export { type HotLoop, hotLoop, oncePerInput, type Variant, variant } from './bench/hot-loop.ts';
export { distinct, grid, lines, list, permutation, sorted } from './input/collections.ts';
export { type Description, type GeneratorContext, type Parsed, record } from './input/description.ts';
export { type Edge, graph, tree } from './input/graphs.ts';
export { bigint, count, decimal, int } from './input/numbers.ts';
export { array, untilEnd, untilLine } from './input/open-collections.ts';
export type { Random } from './input/random.ts';
export { sized } from './input/size.ts';
export { charGrid, oneOf, text, word } from './input/words.ts';
export type { Checker } from './judge/checker-function.ts';
