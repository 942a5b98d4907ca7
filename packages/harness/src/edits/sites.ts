// The places in a source where a program can choose, as it runs, between the text and its edits.
import type { SyntaxNode } from '@lezer/common';
import { around, childrenOf, FUNCTION, type ParsedSource, partsOf, type Stretch } from './syntax.ts';

export interface Site extends Stretch {
  /** An `effect` is an expression whose value is not used. */
  kind: 'statement' | 'condition' | 'value' | 'effect';
  line: number;
}

const STATEMENT = /^(Expression|Return|Break|Continue)Statement$/;
const NO_VALUE =
  /^(String|Lambda|ArrowFunction|FunctionExpression|ClassExpression|ArrayInitializer|InitializerList|ArgumentList)/;

/** In the order of the source, and an outer site before those inside it. */
export function sitesOf(source: ParsedSource): Site[] {
  // A module's top level runs once for many runs, and nothing in Java's runs late enough to know the edit.
  const hasTopLevel = source.kind === 'cpp' || (source.kind === 'script' && !/\bsolve\b/.test(source.text));
  const isFixed = (node: SyntaxNode) =>
    (source.isC && /^(Declaration|FunctionDefinition)$/.test(node.name) && isConstant(source, node)) ||
    /^(CaseLabel|SwitchLabel|TemplateArgumentList|ArrayDeclarator|TypeAnnotation)$/.test(node.name);
  return source.nodes(isFixed).flatMap((node) => {
    const kind = kindOf(source, node);
    if (kind === undefined || hasError(node) || !(hasTopLevel || around(node, FUNCTION))) return [];
    return { kind, from: node.from, to: node.to, line: source.lineOf(node.from) };
  });
}

function isConstant(source: ParsedSource, node: SyntaxNode): boolean {
  const start = source.textOf(node).replace(/[=({].*/s, '');
  return node.name === 'Declaration' ? /\b(const|constexpr|static)\b/.test(start) : /\bconstexpr\b/.test(start);
}

function kindOf(source: ParsedSource, node: SyntaxNode): Site['kind'] | undefined {
  const { parent, name } = node;
  const text = source.textOf(node);
  if (STATEMENT.test(name)) {
    const isWhole = source.kind === 'script' ? !/^['"]/.test(text) : text.endsWith(';');
    return isWhole && text !== ';' && parent?.name !== 'SwitchRule' ? 'statement' : undefined;
  }
  if (parent === null || !node.type.is('Expression')) return undefined;
  // Java takes "while (true)" to mean that the loop never ends by itself.
  if (/^(true|1)$/.test(text) && /Clause|Parenthesized|For/.test(parent.name)) return undefined;
  if (/^(ConditionClause|ParenthesizedExpression)$/.test(parent.name))
    return /^(If|While|Do)Statement$/.test(parent.parent?.name ?? '') ? 'condition' : undefined;
  if (/^For(Statement|Spec)$/.test(parent.name)) {
    const marks =
      source.text.slice(parent.from, node.from).trimEnd().slice(-1) +
      source.text.slice(node.to, parent.to).trimStart()[0];
    if (marks === ';;') return 'condition';
    return source.kind !== 'java' && (marks === '(;' || marks === ';)') ? 'effect' : undefined;
  }
  if (NO_VALUE.test(name)) return undefined;
  const isLast = partsOf(parent).at(-1)?.from === node.from && parent.from < node.from;
  const isInitial = /^(Init|Variable)Declarator$/.test(parent.name) && isLast;
  const isItem =
    /^(InitializerList|ArrayInitializer)$/.test(parent.name) &&
    /Declarator$/.test(around(node, /Declarator$|Statement$/)?.name ?? '');
  const isAssigned = parent.name === 'VariableDeclaration' && node.prevSibling?.name === 'Equals';
  return isInitial || isItem || isAssigned || (parent.name === 'ArrowFunction' && isLast) ? 'value' : undefined;
}

function hasError(node: SyntaxNode): boolean {
  return node.type.isError || childrenOf(node).some(hasError);
}
