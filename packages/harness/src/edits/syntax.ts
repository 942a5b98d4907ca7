import type { Parser, SyntaxNode, Tree } from '@lezer/common';
import type { Language } from '@reef/languages/languages';

export type ParsedKind = Extract<Language['kind'], 'script' | 'cpp' | 'c' | 'java' | 'python'>;

const cpp = async (): Promise<Parser> => (await import('@lezer/cpp')).parser;
const PARSERS: Record<ParsedKind, () => Promise<Parser>> = {
  script: async () => (await import('@lezer/javascript')).parser.configure({ dialect: 'ts' }),
  cpp,
  c: cpp,
  java: async () => (await import('@lezer/java')).parser,
  python: async () => (await import('@lezer/python')).parser,
};

export const PARSED_LANGUAGES = 'TypeScript, JavaScript, Python, C, C++ and Java';

export interface Stretch {
  from: number;
  to: number;
}

export function isParsed(kind: string | undefined): kind is ParsedKind {
  return kind !== undefined && Object.hasOwn(PARSERS, kind);
}

/** A source with its syntax tree. Lines count from 1. */
export class ParsedSource {
  readonly text: string;
  readonly kind: ParsedKind;
  readonly tree: Tree;
  private readonly lineStarts: number[];

  static async parse(text: string, kind: ParsedKind): Promise<ParsedSource> {
    return new ParsedSource(text, kind, (await PARSERS[kind]()).parse(text));
  }

  private constructor(text: string, kind: ParsedKind, tree: Tree) {
    this.text = text;
    this.kind = kind;
    this.tree = tree;
    this.lineStarts = [0, ...[...text.matchAll(/\r\n?|\n/g)].map((end) => end.index + end[0].length)];
  }

  get isC(): boolean {
    return this.kind === 'c' || this.kind === 'cpp';
  }

  textOf({ from, to }: Stretch): string {
    return this.text.slice(from, to);
  }

  lineOf(position: number): number {
    return this.lineStarts.findLastIndex((start) => start <= position) + 1;
  }

  /** Without its line end. */
  lineAt(line: number): Stretch {
    const from = this.lineStarts[line - 1] ?? this.text.length;
    return { from, to: from + this.text.slice(from, this.lineStarts[line]).search(/[\r\n]|$/) };
  }

  /** Every node, each before those inside it, leaving out what is inside a node that `skips` is true of. */
  nodes(skips: (node: SyntaxNode) => boolean = () => false): SyntaxNode[] {
    const nodes: SyntaxNode[] = [];
    this.tree.iterate({
      enter({ node }) {
        if (skips(node)) return false;
        nodes.push(node);
        return true;
      },
    });
    return nodes;
  }
}

export function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** The children that are neither punctuation nor comments. */
export function partsOf(node: SyntaxNode): SyntaxNode[] {
  return childrenOf(node).filter(({ name }) => /^[A-Za-z]/.test(name) && !/Comment$/.test(name));
}

/** The nearest node around this one whose name matches. */
export function around(node: SyntaxNode, name: RegExp): SyntaxNode | undefined {
  for (let outer = node.parent; outer; outer = outer.parent) if (name.test(outer.name)) return outer;
  return undefined;
}

export const FUNCTION =
  /^(FunctionDefinition|FunctionDeclaration|FunctionExpression|ArrowFunction|MethodDeclaration|ConstructorDeclaration|LambdaExpression)$/;
export const LOOP = /^(ForStatement|ForRangeLoop|EnhancedForStatement|WhileStatement|DoStatement)$/;
export const BLOCK = /^(CompoundStatement|Block|Body)$/;
