import type { Shape } from './draw.ts';

/** The inputs that hurt, with those that find most first. A description passes over what it has no use for. */
export const HURTING_SHAPES: Shape[] = [
  { values: 'mixed', tree: 'path', tests: 'one' },
  { values: 'highest', tree: 'star', tests: 'many' },
  { values: 'lowest', tree: 'path', flipped: true, tests: 'one' },
  { values: 'descending', tree: 'path', flipped: true, reversed: true, tests: 'one' },
  { values: 'ascending', tree: 'star', flipped: true, tests: 'one' },
  { values: 'highest', tree: 'path', reversed: true, tests: 'one' },
  { values: 'different', tree: 'path', tests: 'one' },
  { values: 'equal', tree: 'balanced' },
  { values: 'few', tree: 'star', flipped: true, reversed: true },
  { tree: 'path' },
  { tree: 'star' },
  { tree: 'balanced' },
];
