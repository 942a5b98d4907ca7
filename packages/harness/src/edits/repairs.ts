// The edits that `explain` tries: the mistakes of `strength`, which undo themselves, and the other small fixes.
import { type Edit, editsFrom, proposal } from './edit.ts';
import { expressionRepairs } from './expression-repairs.ts';
import { type Clues, literalRepairs } from './literal-repairs.ts';
import { isInert, type Mutation, mutationsOf } from './mutations.ts';
import { statementRepairs } from './statement-repairs.ts';
import type { ParsedSource } from './syntax.ts';
import { variablesOf } from './variables.ts';

const COST_OF_MUTATION: Record<Exclude<Mutation['kind'], 'narrowing'>, number> = {
  comparison: 1.2,
  'min-max': 1.5,
  constant: 1.5,
  operator: 2,
  statement: 3.6,
  condition: 4,
};

/** Likeliest first. */
export function repairsOf(source: ParsedSource, clues: Clues): Edit[] {
  const nodes = source.nodes((node) => isInert(source, node));
  const variables = variablesOf(source);
  const mutations = mutationsOf(source).flatMap((one) =>
    one.kind === 'narrowing' || isStreamOperator(source, one)
      ? []
      : proposal(one, one.replacement.replace(/^\((\w+)\)(?= [-+] 1$)/, '$1'), COST_OF_MUTATION[one.kind]),
  );
  return editsFrom(source, [
    ...mutations,
    ...literalRepairs(source, nodes, clues),
    ...nodes.flatMap((node) => [
      ...expressionRepairs(source, node, variables),
      ...statementRepairs(source, node, variables),
    ]),
  ]);
}

function isStreamOperator(source: ParsedSource, mutation: Mutation): boolean {
  return /^(<<|>>)$/.test(mutation.replacement) && /\bc(in|out)\b/.test(source.textOf(source.lineAt(mutation.line)));
}
