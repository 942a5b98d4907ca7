import type { SyntaxNode } from '@lezer/common';
import { around, childrenOf, FUNCTION, type ParsedSource, partsOf, type Stretch } from './syntax.ts';

export interface Variable {
  name: string;
  /** Two variables of one type can take each other's place. With no declared types, it says how the name is used. */
  type: string;
  /** Where it can be used. */
  scope: Stretch;
  /** Its name, where it is declared or first given a value. */
  node: SyntaxNode;
}

const WHOLE_NUMBER = /^((un)?signed|short|long|int|ll|LL|lli?|ull|lint|u?int\d+_t|size_t|[iu]64|__int64| )+$/;
const DECLARATOR = /^(Init|Array|Pointer|Reference)Declarator$/;

/** The variables that a source declares. */
export function variablesOf(source: ParsedSource): Variable[] {
  const nodes = source.nodes();
  const declaredBy = { c: inC, cpp: inC, java: inJava, script: inScript, python: inPython }[source.kind];
  const variables = nodes.flatMap((node) => declaredBy(source, node) ?? []);
  if (source.kind !== 'script' && source.kind !== 'python') return variables;
  const usesOf = (name: string) => nodes.filter((node) => isVariableUse(source, node) && source.textOf(node) === name);
  const isIndexed = ({ to }: SyntaxNode) => /[[.]/.test(source.text[to] ?? '');
  return variables
    .filter(
      ({ name, scope }, at) => variables.findIndex((one) => one.name === name && one.scope.from === scope.from) === at,
    )
    .map((variable) => ({ ...variable, type: usesOf(variable.name).some(isIndexed) ? 'collection' : 'value' }));
}

/** Those that can be used at a position, with an inner one in place of an outer one of the same name. */
export function variablesAt(variables: Variable[], position: number): Variable[] {
  const visible = variables.filter(({ scope }) => scope.from <= position && position <= scope.to);
  return [...new Map(visible.sort((a, b) => a.scope.from - b.scope.from).map((one) => [one.name, one])).values()];
}

/** Whether the node may be a variable's name in an expression. */
export function isVariableUse({ text, kind }: ParsedSource, node: SyntaxNode): boolean {
  if (node.name !== 'Identifier' && node.name !== 'VariableName') return false;
  const parent = node.parent?.name ?? '';
  if (/^(ParamList|MethodName|PreprocDirective|ScopedIdentifier|FunctionDeclarator|ScopeStatement)$/.test(parent))
    return false;
  if (
    /^(Parameter)?Declaration$/.test(parent) ||
    (DECLARATOR.test(parent) && node.prevSibling?.name !== '[' && !isInitialValue(node))
  )
    return false;
  const isKeyword = kind === 'python' && parent === 'ArgList' && node.nextSibling?.name === 'AssignOp';
  return !isKeyword && text[node.from - 1] !== '.' && text[node.to] !== '(';
}

function isInitialValue(node: SyntaxNode): boolean {
  return node.parent?.name === 'InitDeclarator' && node.parent.from < node.from;
}

function fromHereTo(node: SyntaxNode, end: SyntaxNode | null | undefined): Stretch {
  return { from: node.to, to: end?.to ?? node.to };
}

function inC(source: ParsedSource, node: SyntaxNode): Variable | undefined {
  if (node.name !== 'Identifier' || node.parent === null) return undefined;
  const name = source.textOf(node);
  if (node.parent.name === 'PreprocDirective') {
    const isNumber = /^#\s*define\s+\w+\s+\(?-?\d[^.\n]*\s*$/.test(source.textOf(node.parent));
    return isNumber ? { name, type: 'int', node, scope: fromHereTo(node.parent, source.tree.topNode) } : undefined;
  }
  let [declarator, depth] = [node, 0];
  while (
    declarator.parent &&
    DECLARATOR.test(declarator.parent.name) &&
    partsOf(declarator.parent)[0].from === declarator.from
  ) {
    declarator = declarator.parent;
    if (/^(Array|Pointer)/.test(declarator.name)) depth++;
  }
  const declaration = declarator.parent;
  if (!declaration || !/^(Declaration|ParameterDeclaration|ForRangeLoop)$/.test(declaration.name)) return undefined;
  const typeNode = partsOf(declaration).find((part) => /Type|^auto$|StructSpecifier/.test(part.name));
  const isLoopSubject =
    declaration.name === 'ForRangeLoop' && /:\s*$/.test(source.text.slice(declaration.from, node.from));
  if (typeNode === undefined || isLoopSubject) return undefined;
  const written = source.textOf(typeNode).replace(/\s+/g, ' ');
  const base = WHOLE_NUMBER.test(written) ? 'int' : /^(float|(long )?double)$/.test(written) ? 'double' : written;
  const end =
    declaration.name === 'ParameterDeclaration'
      ? around(declaration, /^(Function(Definition)|LambdaExpression|Declaration)$/)
      : declaration.name === 'ForRangeLoop'
        ? declaration
        : declaration.parent;
  return { name, type: base + '[]'.repeat(depth), node, scope: fromHereTo(declarator, end) };
}

function inJava(source: ParsedSource, node: SyntaxNode): Variable | undefined {
  const holder = node.parent;
  if (node.name !== 'Definition' || !holder || !/^(VariableDeclarator|FormalParameter|ForSpec)$/.test(holder.name))
    return undefined;
  const declaration = holder.name === 'VariableDeclarator' ? (holder.parent as SyntaxNode) : holder;
  const typeNode = partsOf(declaration).find((part) => /Type|^var$/.test(part.name));
  const type =
    (typeNode ? source.textOf(typeNode).replace(/\s+/g, '') : '') + '[]'.repeat(holder.getChildren('Dimension').length);
  const name = source.textOf(node);
  if (declaration.name === 'FieldDeclaration') return { name, type, node, scope: declaration.parent as SyntaxNode };
  const inSpec = declaration.name === 'ForSpec' || declaration.parent?.name === 'ForSpec';
  const end =
    declaration.name === 'FormalParameter'
      ? around(node, FUNCTION)
      : inSpec
        ? around(node, /ForStatement$/)
        : declaration.parent;
  return { name, type, node, scope: fromHereTo(holder.name === 'ForSpec' ? node : holder, end) };
}

function inScript(source: ParsedSource, node: SyntaxNode): Variable | undefined {
  if (node.name !== 'VariableDefinition' || /^(Function|Class|Import)/.test(node.parent?.name ?? '')) return undefined;
  const value = node.nextSibling?.name === 'Equals' ? node.nextSibling.nextSibling : null;
  if (value && (FUNCTION.test(value.name) || source.textOf(value).startsWith('require('))) return undefined;
  const end = around(
    node,
    /^(Block|ForStatement|Script|FunctionDeclaration|FunctionExpression|ArrowFunction|MethodDeclaration)$/,
  );
  return { name: source.textOf(node), type: '', node, scope: fromHereTo(node, end) };
}

function inPython(source: ParsedSource, node: SyntaxNode): Variable | undefined {
  if (node.name !== 'VariableName') return undefined;
  const parent = /^(Tuple|Array)Expression$/.test(node.parent?.name ?? '')
    ? (node.parent?.parent as SyntaxNode)
    : (node.parent as SyntaxNode);
  const later = childrenOf(parent).filter(({ from }) => from >= node.to);
  const isComprehension = /ComprehensionExpression$|^ArgList$/.test(parent.name);
  const isLoopTarget =
    (parent.name === 'ForStatement' || isComprehension) &&
    later.find(({ name }) => name === 'in' || name === 'for')?.name === 'in' &&
    childrenOf(parent).some(({ name, from }) => name === 'for' && from < node.from);
  const isTarget = parent.name === 'AssignStatement' && later.some(({ name }) => name === 'AssignOp');
  const isParameter = parent.name === 'ParamList' && node.prevSibling?.name !== 'AssignOp';
  if (!isLoopTarget && !isTarget && !isParameter) return undefined;
  const scope = isLoopTarget && isComprehension ? parent : (around(node, FUNCTION) ?? source.tree.topNode);
  return { name: source.textOf(node), type: '', node, scope };
}
