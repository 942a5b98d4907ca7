// Other operators, other variables, one more or less, and operands in another order.
import type { SyntaxNode } from '@lezer/common';
import { type Proposal, proposal } from './edit.ts';
import { around, LOOP, type ParsedSource, partsOf } from './syntax.ts';
import { isVariableUse, type Variable, variablesAt } from './variables.ts';

/** Each operator may be any other of its family. */
const FAMILIES: [members: string[], cost: number][] = [
  [['<', '<=', '>', '>=', '==', '!='], 2.2],
  [['<', '<=', '>', '>=', '===', '!=='], 2.2],
  [['+', '-', '*', '/', '%'], 3],
  [['=', '+=', '-=', '*='], 3],
  [['&', '|', '^'], 2.5],
  [['&=', '|=', '^='], 2],
];
const PYTHON_SWAPS: Record<string, string[]> = {
  '/': ['//'],
  '//': ['/', '%', '+', '-'],
  '%': ['//'],
  '*': ['**', '//'],
  '^': ['**'],
  '/=': ['//='],
};
const CALL_SWAPS: Record<string, string[]> = {
  any: ['all'],
  all: ['any'],
  some: ['every'],
  every: ['some'],
  pop: ['popleft', 'shift'],
  popleft: ['pop'],
  shift: ['pop'],
  append: ['appendleft', 'extend'],
  appendleft: ['append'],
  front: ['back'],
  back: ['front'],
  floor: ['round'],
  ceil: ['round'],
  round: ['floor', 'ceil', 'int'],
  abs: ['fabs', 'llabs'],
  print: ['println'],
  println: ['print'],
  nextInt: ['nextLong'],
  parseInt: ['parseLong'],
};
const CALL = /^(CallExpression|MethodInvocation)$/;
const ARGUMENTS = /^(ArgumentList|ArgList)$/;
const INDEXED = /^(SubscriptExpression|ArrayAccess|MemberExpression)$/;
const ITEMS =
  /^(ArgumentList|ArgList|ArrayExpression|TupleExpression|InitializerList|ArrayInitializer|ObjectExpression)$/;

export function* expressionRepairs(source: ParsedSource, node: SyntaxNode, variables: Variable[]): Generator<Proposal> {
  if (/Op$/.test(node.name) || (node.name === 'Equals' && node.parent?.name === 'AssignmentExpression'))
    yield* otherOperators(source, node);
  if (isVariableUse(source, node)) yield* otherVariables(source, node, variables);
  if (node.name === 'BinaryExpression') yield* changedOperands(source, node);
  if (node.name === 'AssignmentExpression' && source.isC) yield* otherAssignments(source, node);
  if (/^(AssignmentExpression|AssignStatement)$/.test(node.name)) yield* keptExtremes(source, node);
  if (node.name === 'ArrayExpression' && partsOf(node).length === 0) yield* filledLists(node, variables);
  if (CALL.test(node.name)) yield* changedCall(source, node);
  if (ITEMS.test(node.name)) yield* changedItems(source, node);
  if (INDEXED.test(node.name)) yield* swappedIndices(source, node);
  if (isNumberValue(source, node, variables)) yield* nearValues(source, node);
  if (node.name === 'UnaryExpression' && node.firstChild?.name === 'not')
    yield proposal(node, source.textOf(node.lastChild as SyntaxNode), 2.5);
  if (/^(ConditionalExpression|TernaryExpression)$/.test(node.name)) {
    const parts = partsOf(node).filter(({ name }) => !/Op$|^if$|^else$/.test(name));
    if (parts.length === 3) yield swapped(source, parts[source.kind === 'python' ? 0 : 1], parts[2], 2.5);
  }
  if (node.name === 'in') yield* otherMembership(source, node);
}

function* otherOperators(source: ParsedSource, node: SyntaxNode): Generator<Proposal> {
  const operator = source.textOf(node);
  if (!/^(Binary|Assignment)Expression$|^(Update|Assign)Statement$/.test(node.parent?.name ?? '')) return;
  const isLoose = source.kind !== 'script' || /^[=!]=$/.test(operator);
  for (const [members, cost] of FAMILIES) {
    if (!members.includes(operator) || members.includes(isLoose ? '===' : '==')) continue;
    for (const other of members) yield proposal(node, other, cost);
  }
  if (source.kind === 'python' && Object.hasOwn(PYTHON_SWAPS, operator))
    for (const [at, other] of PYTHON_SWAPS[operator].entries()) yield proposal(node, other, at === 0 ? 1.5 : 3);
  if (operator === '==' && node.parent?.parent?.name === 'ExpressionStatement') yield proposal(node, '=', 1);
}

/** The grammar of C has no node for a plain "=". */
function* otherAssignments(source: ParsedSource, node: SyntaxNode): Generator<Proposal> {
  const [target] = partsOf(node);
  const sign = /^\s*=/.exec(source.text.slice(target.to, node.to));
  if (sign === null) return;
  const place = { from: target.to + sign[0].length - 1, to: target.to + sign[0].length };
  const isCondition = !/^(ExpressionStatement|ForStatement|CommaExpression)$/.test(node.parent?.name ?? '');
  for (const other of isCondition ? ['=='] : ['+=', '-=']) yield proposal(place, other, isCondition ? 1 : 3);
}

/** "best = x" as "best = max(best, x)", and a value that must not go below 0. */
function* keptExtremes(source: ParsedSource, assignment: SyntaxNode): Generator<Proposal> {
  const [target, value] = [assignment.firstChild as SyntaxNode, assignment.lastChild as SyntaxNode];
  const isPlain = source.text.slice(target.to, value.from).trim() === '=';
  if (!isPlain || source.kind === 'c' || !around(assignment, LOOP)) return;
  const library = source.kind === 'java' || source.kind === 'script' ? 'Math.' : '';
  const [old, fresh] = [source.textOf(target), source.textOf(value)];
  for (const call of [`max(${old}, ${fresh})`, `min(${old}, ${fresh})`, `max(0, ${fresh})`])
    yield proposal(value, library + call, 4.2);
}

function* filledLists(list: SyntaxNode, variables: Variable[]): Generator<Proposal> {
  const names = variablesAt(variables, list.from).map(({ name }) => name);
  for (const item of ['[]', '0', ...names]) yield proposal(list, `[${item}]`, 4.6);
}

function* otherMembership(source: ParsedSource, node: SyntaxNode): Generator<Proposal> {
  if (source.kind !== 'python' || node.parent?.name !== 'BinaryExpression') return;
  const negation = node.prevSibling?.name === 'not' ? node.prevSibling : undefined;
  yield proposal({ from: (negation ?? node).from, to: node.to }, negation ? 'in' : 'not in', 2.5);
}

function* otherVariables(source: ParsedSource, node: SyntaxNode, variables: Variable[]): Generator<Proposal> {
  const visible = variablesAt(variables, node.from);
  const own = visible.find(({ name }) => name === source.textOf(node));
  if (
    own === undefined ||
    (source.kind === 'python' && own.node.from === node.from && own.node.parent?.name !== 'AssignStatement')
  )
    return;
  const isTyped = source.kind !== 'python' && source.kind !== 'script';
  const line = source.lineOf(node.from);
  for (const other of visible) {
    if (other === own || (isTyped && other.type !== own.type && `${own.type} ${other.type}` !== 'long int')) continue;
    // People mix up names that they declared together, such as n and m.
    const isSibling = source.lineOf(other.node.from) === source.lineOf(own.node.from);
    const distance = Math.min(1, Math.abs(source.lineOf(other.node.from) - line) / 40);
    yield proposal(node, other.name, 2.6 + (isSibling ? 0 : 0.5 + distance) + (other.type === own.type ? 0 : 1.5));
  }
  if (!isWritten(source, node) && /^(int|long|double|value)$/.test(own.type))
    for (const number of ['0', '1']) yield proposal(node, number, 4.4);
}

function* changedOperands(source: ParsedSource, node: SyntaxNode): Generator<Proposal> {
  const [left, operatorNode, right] = partsOf(node);
  const operator = operatorNode && right ? source.textOf(operatorNode) : '';
  if (/^(-|\/\/?|%|\*\*)$/.test(operator) || (operator === '+' && !source.isC)) yield swapped(source, left, right, 3.4);
  if (/^([-+*%]|\/\/?)$/.test(operator)) {
    yield proposal(node, source.textOf(left), source.textOf(right) === '1' ? 1.4 : 3.4);
    yield proposal(node, source.textOf(right), 3.8);
  }
  // A base case for 0 that must take in 1 too.
  if (/^={2,3}$/.test(operator) && /^[01]$/.test(source.textOf(right)))
    yield proposal({ from: operatorNode.from, to: right.to }, `<= ${Number(source.textOf(right)) + 1}`, 3.4);
  if (operator === '-') {
    const absolute = { c: 'abs', cpp: 'abs', python: 'abs', java: 'Math.abs', script: 'Math.abs' }[source.kind];
    yield proposal(node, `${absolute}(${source.textOf(node)})`, 4.2);
  }
  const wide = { c: '(long long)', cpp: '(long long)', java: '(long) ' }[source.kind as string];
  if (
    wide &&
    /^[-+*]$|^<<$/.test(operator) &&
    left.name !== 'BinaryExpression' &&
    !/\bcout\b/.test(source.textOf(node))
  )
    yield { ...proposal(left, wide + source.textOf(left), operator === '*' ? 2.8 : 4), makesRoom: true };
  if (wide && operator === '/') yield proposal(left, `1.0 * ${source.textOf(left)}`, 3.8);
  const outer = node.parent?.name === 'BinaryExpression' && node.parent;
  // Precedence: "a + b * c" was meant as "(a + b) * c", and "a && b || c" as "a && (b || c)".
  if (!outer || !/^([*%]|\/\/?|&&|and|==|!=)$/.test(operator)) return;
  const [first, , last] = partsOf(outer);
  if (first.from === node.from && last)
    yield proposal({ from: right.from, to: last.to }, `(${source.text.slice(right.from, last.to)})`, 3.6);
  else yield proposal({ from: first.from, to: left.to }, `(${source.text.slice(first.from, left.to)})`, 3.6);
}

function* changedCall(source: ParsedSource, node: SyntaxNode): Generator<Proposal> {
  const list = node.lastChild;
  if (list === null || !ARGUMENTS.test(list.name)) return;
  const callee = source.text.slice(node.from, list.from);
  const [, receiver, name = ''] = /^(?:(.*)(?:\.|->))?(\w+)$/s.exec(callee) ?? [];
  const namePlace = { from: list.from - name.length, to: list.from };
  if (Object.hasOwn(CALL_SWAPS, name)) for (const other of CALL_SWAPS[name]) yield proposal(namePlace, other, 2.8);
  if (name === 'pop' && source.kind === 'python') yield proposal(list, partsOf(list).length > 0 ? '()' : '(0)', 2.8);
  if (node.parent?.name === 'ExpressionStatement') return;
  for (const argument of partsOf(list).slice(0, 2)) yield proposal(node, source.textOf(argument), 3.8);
  if (receiver !== undefined && !source.isC && source.kind !== 'java') yield proposal(node, receiver, 3.8);
}

function* changedItems(source: ParsedSource, node: SyntaxNode): Generator<Proposal> {
  const items = partsOf(node).filter(({ name }) => name !== 'AssignOp');
  const isFormatted = /(printf|scanf)\s*$/.test(source.text.slice(Math.max(0, node.from - 8), node.from));
  if (items.length < 2 || items.length > 6 || /\bfor\b/.test(source.textOf(node))) return;
  for (let first = Number(isFormatted); first < items.length; first++) {
    for (const second of node.name === 'ObjectExpression' ? [] : items.slice(first + 1))
      yield swapped(source, items[first], second, 2.8);
    if (source.isC || source.kind === 'java') continue;
    const place =
      first === 0 ? { from: items[0].from, to: items[1].from } : { from: items[first - 1].to, to: items[first].to };
    yield proposal(place, '', 4.2);
  }
}

/** a[i][j] as a[j][i]. */
function* swappedIndices(source: ParsedSource, node: SyntaxNode): Generator<Proposal> {
  const indexOf = (indexed: SyntaxNode | null) => {
    if (indexed === null || !INDEXED.test(indexed.name) || !source.textOf(indexed).endsWith(']')) return undefined;
    const last = partsOf(indexed).at(-1);
    return last?.name === 'Subscript' ? partsOf(last)[0] : last;
  };
  const [inner, outer] = [indexOf(node.firstChild), indexOf(node)];
  if (inner && outer) yield swapped(source, inner, outer, 2.4);
}

/** Whether the node is read as a number, as far as the syntax tells. */
function isNumberValue(source: ParsedSource, node: SyntaxNode, variables: Variable[]): boolean {
  const parent = node.parent?.name ?? '';
  if (parent === 'ExpressionStatement' || isWritten(source, node) || /[[.(]/.test(source.text[node.to] ?? ''))
    return false;
  if (/^(ConditionClause|IfStatement|WhileStatement)$/.test(parent)) return false;
  if (isVariableUse(source, node)) {
    const variable = variablesAt(variables, node.from).find(({ name }) => name === source.textOf(node));
    return variable?.node.from !== node.from && /^(int|long|char|double|value)$/.test(variable?.type ?? '');
  }
  if (node.name === 'BinaryExpression')
    return parent !== 'BinaryExpression' || !isArithmetic(source, node.parent as SyntaxNode)
      ? isArithmetic(source, node)
      : false;
  return (
    (CALL.test(node.name) && !/^(scanf|printf|input|print|range|map|list)\b/.test(source.textOf(node))) ||
    INDEXED.test(node.name)
  );
}

function isArithmetic(source: ParsedSource, binary: SyntaxNode): boolean {
  return partsOf(binary).some(({ name }) => name === 'ArithOp') && !source.textOf(binary).includes('"');
}

function isWritten(source: ParsedSource, node: SyntaxNode): boolean {
  const [before, after] = [
    source.text.slice(Math.max(0, node.from - 3), node.from),
    source.text.slice(node.to, node.to + 5),
  ];
  return (
    /^\s*([-+*/%&|^]?=(?!=)|\+\+|--)/.test(after) ||
    (/((?<!&)&|\+\+|--|>>\s?)$/.test(before) && source.kind !== 'python')
  );
}

function* nearValues(source: ParsedSource, node: SyntaxNode): Generator<Proposal> {
  const text = source.textOf(node);
  const outer = node.parent as SyntaxNode;
  const operator = outer.name === 'BinaryExpression' ? source.textOf(partsOf(outer)[1] ?? outer) : '';
  const isRight = outer.lastChild?.from === node.from;
  // Adding to an operand of "+" is the same as adding to the sum.
  if (operator === '+' || (operator === '-' && !isRight)) return;
  const needsBrackets = /^([-*%]|\/\/?|\*\*)$/.test(operator) || /^(Unary|Cast)Expression$/.test(outer.name);
  const spaced = /\w [-+<>=] \w/.test(source.text) ? ' ' : '';
  for (const sign of '+-') {
    const sum = `${text}${spaced}${sign}${spaced}1`;
    yield proposal(node, needsBrackets ? `(${sum})` : sum, /^(==|!=)$/.test(operator) ? 3 : 2.4);
  }
}

function swapped(source: ParsedSource, first: SyntaxNode, second: SyntaxNode, cost: number): Proposal {
  const between = source.text.slice(first.to, second.from);
  return proposal({ from: first.from, to: second.to }, source.textOf(second) + between + source.textOf(first), cost);
}
