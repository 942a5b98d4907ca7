// What problem authors describe inputs with. It ships as source, so nothing that it reaches may import a package.
export { distinct, grid, lines, list, permutation, sorted } from './collections.ts';
export { balanced, exactly, inPairs, matrix, parents, unique } from './constraints.ts';
export { type Description, type GeneratorContext, type Parsed, record } from './description.ts';
export { either } from './either.ts';
export { type Edge, graph, tree } from './graphs.ts';
export { bigint, count, decimal, int, multipleOf, odd } from './numbers.ts';
export { array, untilEnd, untilLine } from './open-collections.ts';
export type { Random } from './random.ts';
export { sized } from './size.ts';
export { charGrid, oneOf, text, word } from './words.ts';
