import type { SyntaxNode } from '@lezer/common';
import type { ParsedKind, ParsedSource } from './syntax.ts';

/** One mistake: a stretch of a source, and what takes its place. */
export interface Mutation {
  from: number;
  to: number;
  replacement: string;
  line: number;
  kind: 'comparison' | 'operator' | 'constant' | 'min-max' | 'statement' | 'condition' | 'narrowing';
  change: string;
}

const TRUE_AND_FALSE: Partial<Record<ParsedKind, string[]>> = { c: ['1', '0'], python: ['True', 'False'] };

const COMPARISONS = swaps('< <=', '> >=', '== !=', '=== !==');
const OPERATORS = new Map([
  ...swaps('+ -', '* /', '+= -=', '++ --', '&& ||', 'and or', '<< >>', '& |', '*= /='),
  ['//', '*'],
  ['%', '*'],
  ['**', '*'],
  ['^', '|'],
]);
const TRUTHS = swaps('true false', 'True False');
const EXTREMES = swaps(
  'min max',
  'min_element max_element',
  'lower_bound upper_bound',
  'bisect_left bisect_right',
  'floor ceil',
);
const NARROWER = new Map([
  ['long long', 'int'],
  ['long long int', 'int'],
  ['long', 'int'],
  ['int64_t', 'int'],
  ['uint64_t', 'unsigned'],
  ['unsigned long long', 'unsigned'],
  ['double', 'float'],
]);
const INERT =
  /^(Import\w+|TypeAnnotation|TypeAliasDeclaration|InterfaceDeclaration|ThrowStatement|RaiseStatement|AssertStatement|UsingDeclaration)$/;
const SIDE_WORK =
  /^(frame|console\.error|assert|(std::)?(ios(_base)?::sync_with_stdio|c(in|out)\.tie)|sys\.setrecursionlimit)\s*\(/;
const STATEMENT = /^(Expression|Update|Assign|Break|Continue)Statement$/;
const MACRO_WIDE = /^[ \t]*#[ \t]*define[ \t]+\w+[ \t]+long long\b/gm;

/** Whether nothing in the node runs, or has to do with the answer. */
export function isInert(source: ParsedSource, node: SyntaxNode): boolean {
  return (
    INERT.test(node.name) || (/Statement$|^CallExpression$/.test(node.name) && SIDE_WORK.test(source.textOf(node)))
  );
}

/** The mistakes that people make, each alone, in the order of the source. */
export function mutationsOf(source: ParsedSource): Mutation[] {
  const { text } = source;
  const mutations: Mutation[] = [];
  const brief = (part: string) => part.replace(/\s+/g, ' ').replace(/^(.{40}).+/, '$1...');
  const add = ({ from, to }: { from: number; to: number }, kind: Mutation['kind'], replacement: string | undefined) => {
    const old = brief(text.slice(from, to));
    if (replacement === undefined || replacement === old) return;
    const change = kind === 'statement' || replacement === '' ? `${old} dropped` : `${old} → ${brief(replacement)}`;
    mutations.push({ from, to, replacement, kind, change, line: source.lineOf(from) });
  };
  const textOf = (node: { from: number; to: number }) => text.slice(node.from, node.to);

  source.tree.iterate({
    enter({ node }) {
      const { name, parent } = node;
      if (isInert(source, node)) return false;
      const word = node.to - node.from < 24 ? textOf(node).replace(/\s+/g, ' ') : '';
      if (/Op$|^(and|or)$/.test(name)) {
        const isUnary = parent?.name === 'UnaryExpression' && !/^(\+\+|--)$/.test(word);
        if (isUnary && /^[-!]$/.test(word)) add(node, 'operator', '');
        else if (!isUnary)
          add(node, COMPARISONS.has(word) ? 'comparison' : 'operator', COMPARISONS.get(word) ?? OPERATORS.get(word));
        if (/^(&&|\|\||and|or)$/.test(word) && parent && node.prevSibling && node.nextSibling)
          for (const kept of [node.prevSibling, node.nextSibling]) add(parent, 'condition', textOf(kept));
      } else if (/^(Number|IntegerLiteral)$/.test(name)) {
        const [, digits, suffix] = /^(\d[\d_']*)([lLuUn]*)$/.exec(word) ?? [];
        const value = digits === undefined ? undefined : BigInt(digits.replace(/\D/g, ''));
        if (value !== undefined)
          for (const near of value === 0n ? [1n] : [value + 1n, value - 1n]) add(node, 'constant', near + suffix);
        if (/l/i.test(suffix ?? '') && (value ?? 0n) < 2n ** 31n) add(node, 'narrowing', digits);
      } else if (/^(True|False|Boolean(Literal)?)$/.test(name)) add(node, 'constant', TRUTHS.get(word));
      else if (/^(Identifier|VariableName|PropertyName)$/.test(name) && text[node.to] === '(')
        add(node, 'min-max', EXTREMES.get(word));
      else if (
        /^(PrimitiveType|SizedTypeSpecifier|TypeIdentifier)$/.test(name) &&
        parent?.name !== 'SizedTypeSpecifier'
      )
        add(
          node,
          'narrowing',
          NARROWER.get(word) ??
            (/^(ll|LL|lint|i64)$/.test(word) && parent?.name !== 'TypeDefinition' ? 'int' : undefined),
        );
      else if (STATEMENT.test(name) && !/^['"]/.test(textOf(node)))
        add(node, 'statement', source.kind === 'python' ? 'pass' : ';');
      else if (name === 'IfStatement') {
        for (const condition of conditionsOf(node))
          for (const truth of TRUE_AND_FALSE[source.kind] ?? ['true', 'false'])
            add(condition, 'condition', /Parenthesized|Clause/.test(condition.name) ? `(${truth})` : truth);
      }
      // A Python range has its comparison inside it.
      if (name === 'ArgList' && node.prevSibling && textOf(node.prevSibling) === 'range') {
        const [first, second] = node.getChildren('Expression');
        if (first && (second ?? first).name !== 'Number')
          for (const sign of '+-') add(second ?? first, 'comparison', `(${textOf(second ?? first)}) ${sign} 1`);
      }
      return true;
    },
  });
  for (const { index, 0: line } of text.matchAll(MACRO_WIDE))
    add({ from: index + line.length - 'long long'.length, to: index + line.length }, 'narrowing', 'signed');
  return mutations.sort((a, b) => a.from - b.from);
}

export function mutated(
  text: string,
  { from, to, replacement }: Pick<Mutation, 'from' | 'to' | 'replacement'>,
): string {
  // The spaces keep "a - -b" from becoming "a --b".
  const space = /[-+]/.test(text[from - 1] + text[to]) && /^[-+]/.test(replacement) ? ' ' : '';
  return text.slice(0, from) + space + replacement + space + text.slice(to);
}

function conditionsOf(statement: SyntaxNode): SyntaxNode[] {
  return ['if', 'elif']
    .flatMap((keyword) => statement.getChildren(keyword))
    .flatMap(({ nextSibling }) => nextSibling ?? []);
}

function swaps(...pairs: string[]): Map<string, string> {
  return new Map(
    pairs
      .map((pair) => pair.split(' '))
      .flatMap(([a, b]): [string, string][] => [
        [a, b],
        [b, a],
      ]),
  );
}

/** The whole lines that a mutation touches, before it and after it. */
export function changedLines(text: string, mutation: Mutation): { before: string; after: string } {
  const start = text.slice(0, mutation.from).lastIndexOf('\n') + 1;
  const before = text.slice(start, mutation.to + text.slice(mutation.to).search(/[\r\n]|$/));
  return { before, after: mutated(before, { ...mutation, from: mutation.from - start, to: mutation.to - start }) };
}
