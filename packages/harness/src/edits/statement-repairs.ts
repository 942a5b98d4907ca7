// Changes to whole statements: their kind, their type, their indentation, and a variable that is not set back.
import type { SyntaxNode } from '@lezer/common';
import { type Proposal, proposal } from './edit.ts';
import { around, BLOCK, childrenOf, FUNCTION, LOOP, type ParsedSource, partsOf } from './syntax.ts';
import { type Variable, variablesAt } from './variables.ts';

const KEYWORD_SWAPS: Record<string, string> = { break: 'continue', continue: 'break', elif: 'if' };
const SIMPLE_IN_PYTHON = /^(Expression|Assign|Update|Return|Break|Continue|Yield)Statement$/;

export function* statementRepairs(source: ParsedSource, node: SyntaxNode, variables: Variable[]): Generator<Proposal> {
  const { name } = node;
  if (Object.hasOwn(KEYWORD_SWAPS, name)) yield proposal(node, KEYWORD_SWAPS[name], 2.6);
  if (
    name === 'if' &&
    node.parent?.name === 'IfStatement' &&
    !childrenOf(node.parent).some((child) => /^el/.test(child.name))
  )
    yield proposal(node, 'while', 3.4);
  if (name === 'while' && node.parent?.name === 'WhileStatement') yield proposal(node, 'if', 4.4);
  if (name === 'IfStatement') yield* chainedOrNot(source, node);
  if (/^(Declaration|LocalVariableDeclaration|FieldDeclaration|FunctionDefinition|MethodDeclaration)$/.test(name))
    yield* widerTypes(source, node);
  if (source.isC && name === 'Identifier' && node.parent?.name === 'Declaration' && around(node, FUNCTION))
    yield proposal(node, `${source.textOf(node)} = 0`, 3);
  if (source.kind === 'python' && SIMPLE_IN_PYTHON.test(name)) yield* otherIndentation(source, node);
  if (LOOP.test(name)) yield* resets(source, node, variables);
}

/** "else if" for "if", and the other way round. */
function* chainedOrNot(source: ParsedSource, statement: SyntaxNode): Generator<Proposal> {
  const [before, keyword] = [statement.prevSibling, statement.firstChild as SyntaxNode];
  if (before?.name === 'else') yield proposal({ from: before.from, to: keyword.to }, 'if', 3.4);
  else if (before?.name === 'IfStatement') yield proposal(keyword, source.kind === 'python' ? 'elif' : 'else if', 3);
}

function* widerTypes(source: ParsedSource, declaration: SyntaxNode): Generator<Proposal> {
  if (source.kind === 'python' || source.kind === 'script') return;
  const body = declaration.lastChild && BLOCK.test(declaration.lastChild.name) ? declaration.lastChild : undefined;
  const head = { from: declaration.from, to: body?.from ?? declaration.to };
  const text = source.textOf(head).trimEnd();
  if (/\bmain\s*\(/.test(text)) return;
  const [narrow, wide] = source.isC
    ? [/\b(?<!long )(long int|long(?! long| double)|short|int)\b/g, 'long long']
    : [/\bint\b/g, 'long'];
  const place = { from: head.from, to: head.from + text.length };
  const widened = [
    text.replace(narrow, wide).replaceAll('nextInt(', 'nextLong(').replaceAll('Integer.parseInt(', 'Long.parseLong('),
    text.replace(new RegExp(narrow.source), wide),
    text.replace(/\bfloat\b/g, 'double'),
  ];
  for (const [at, other] of widened.entries()) yield { ...proposal(place, other, 2 + at / 2), makesRoom: true };
}

/** The last statement of a block moves out of it, and the one after a block moves into it. */
function* otherIndentation(source: ParsedSource, statement: SyntaxNode): Generator<Proposal> {
  const indentOf = (node: SyntaxNode) => ({ from: source.lineAt(source.lineOf(node.from)).from, to: node.from });
  const own = indentOf(statement);
  if (source.textOf(own).trim() !== '') return;
  const { parent: body, prevSibling: before } = statement;
  if (body?.name === 'Body' && partsOf(body).length > 1 && statement.nextSibling === null && body.parent)
    yield proposal(own, source.textOf(indentOf(body.parent)), 3);
  const inner = before?.lastChild?.name === 'Body' ? before.lastChild.lastChild : null;
  if (inner && before?.name !== 'FunctionDefinition' && source.textOf(indentOf(inner)).trim() === '')
    yield proposal(own, source.textOf(indentOf(inner)), 3.2);
}

/** A variable that lives outside a loop, such as that over the tests, is set back at the start of each round. */
function* resets(source: ParsedSource, loop: SyntaxNode, variables: Variable[]): Generator<Proposal> {
  const body = childrenOf(loop).find(({ name }) => BLOCK.test(name));
  const first = body && partsOf(body).find(({ name }) => /^(Expression|Assign|Update)Statement$/.test(name));
  if (!body || !first) return;
  const depth = around(loop, LOOP) ? 1 : 0;
  for (const variable of variablesAt(variables, first.from)) {
    const isUsed = new RegExp(`\\b${variable.name.replaceAll('$', '\\$')}\\b`).test(source.textOf(body));
    const isOuter = around(variable.node, FUNCTION)?.from !== around(loop, FUNCTION)?.from;
    if (variable.node.from > loop.from || !(isUsed || (isOuter && depth === 0))) continue;
    for (const reset of resetsOf(source, variable))
      yield proposal({ from: first.from, to: first.from }, `${reset}; `, 3.2 + depth);
  }
}

function resetsOf(source: ParsedSource, { name, type, node }: Variable): string[] {
  const rest = source.text.slice(node.to, Math.min(node.parent?.to ?? 0, source.lineAt(source.lineOf(node.from)).to));
  const [, value] = /^\s*=\s*([^;#]+?)\s*;?\s*$/.exec(rest) ?? [];
  const readsInput = /input|stdin|read|next|\[\s*\w+\+\+/i.test(value ?? '');
  if (source.isC && type.endsWith('[]'))
    return /^(vector|set|map|queue|string)/.test(type)
      ? [`for (auto& each : ${name}) each = {}`]
      : [`memset(${name}, 0, sizeof ${name})`];
  if (source.isC && value === undefined)
    return [/^(int|double|bool|char)$/.test(type) ? `${name} = 0` : `${name} = {}`];
  if (value === undefined || readsInput)
    return source.kind === 'java' && /^(int|long)$/.test(type) ? [`${name} = 0`] : [];
  const isConstant = /\b(const|final)\b/.test(
    source.text.slice(source.lineAt(source.lineOf(node.from)).from, node.from),
  );
  if (!isConstant) return [`${name} = ${value}`];
  return source.kind === 'script' && value === '[]' ? [`${name}.length = 0`] : [];
}
