import type { Parser, SyntaxNode } from '@lezer/common';
import { ReefError } from '@reef/core/errors';
import type { Language } from '@reef/languages/languages';

/** One mistake: a stretch of a source, and what takes its place. */
export interface Mutation {
  from: number;
  to: number;
  replacement: string;
  line: number;
  kind: 'comparison' | 'operator' | 'constant' | 'min-max' | 'statement' | 'condition' | 'narrowing';
  change: string;
}

interface Grammar {
  load(): Promise<Parser>;
  nothing: string;
  truths: [string, string];
}

const C_LIKE = { nothing: ';', truths: ['true', 'false'] } satisfies Partial<Grammar>;
const cpp = async () => (await import('@lezer/cpp')).parser;
const GRAMMARS: Partial<Record<Language['kind'], Grammar>> = {
  script: { ...C_LIKE, load: async () => (await import('@lezer/javascript')).parser.configure({ dialect: 'ts' }) },
  cpp: { ...C_LIKE, load: cpp },
  c: { ...C_LIKE, truths: ['1', '0'], load: cpp },
  java: { ...C_LIKE, load: async () => (await import('@lezer/java')).parser },
  python: { nothing: 'pass', truths: ['True', 'False'], load: async () => (await import('@lezer/python')).parser },
};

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
/** Nothing in these runs, or has to do with the answer. */
const INERT =
  /^(Import\w+|TypeAnnotation|TypeAliasDeclaration|InterfaceDeclaration|ThrowStatement|RaiseStatement|AssertStatement|UsingDeclaration)$/;
const SIDE_WORK =
  /^(frame|console\.error|assert|(std::)?(ios(_base)?::sync_with_stdio|c(in|out)\.tie)|sys\.setrecursionlimit)\s*\(/;
const STATEMENT = /^(Expression|Update|Assign|Break|Continue)Statement$/;
const MACRO_WIDE = /^[ \t]*#[ \t]*define[ \t]+\w+[ \t]+long long\b/gm;

/** The mistakes that people make, each alone, in the order of the source. */
export async function mutationsOf(text: string, language: Language): Promise<Mutation[]> {
  const grammar = GRAMMARS[language.kind];
  if (grammar === undefined)
    throw new ReefError(
      `Reef makes mutants of TypeScript, JavaScript, Python, C, C++ and Java, and not of ${language.name}.`,
    );
  const mutations: Mutation[] = [];
  const brief = (part: string) => part.replace(/\s+/g, ' ').replace(/^(.{40}).+/, '$1...');
  const add = ({ from, to }: { from: number; to: number }, kind: Mutation['kind'], replacement: string | undefined) => {
    const old = brief(text.slice(from, to));
    if (replacement === undefined || replacement === old) return;
    const change = kind === 'statement' || replacement === '' ? `${old} dropped` : `${old} → ${brief(replacement)}`;
    mutations.push({ from, to, replacement, kind, change, line: text.slice(0, from).split('\n').length });
  };
  const textOf = (node: { from: number; to: number }) => text.slice(node.from, node.to);

  (await grammar.load()).parse(text).iterate({
    enter({ node }) {
      const { name, parent } = node;
      if (INERT.test(name) || (/Statement$|^CallExpression$/.test(name) && SIDE_WORK.test(textOf(node)))) return false;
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
      else if (STATEMENT.test(name) && !/^['"]/.test(textOf(node))) add(node, 'statement', grammar.nothing);
      else if (name === 'IfStatement') {
        for (const condition of conditionsOf(node))
          for (const truth of grammar.truths)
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

export function mutated(text: string, { from, to, replacement }: Mutation): string {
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
