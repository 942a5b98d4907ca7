import type { SyntaxNode } from '@lezer/common';
import { childrenOf, FUNCTION, type ParsedSource } from '../edits/syntax.ts';

const NAME =
  /^(VariableName|(Variable|Property|PrivateProperty)?Definition|(Field|Scoped)?Identifier|(Operator|Destructor)Name)$/;
const TOP_LEVEL = { name: '(top level)', line: 1 };

/** Returns the named function around a line. A lambda has the name that it is assigned to, or else counts for its caller. */
export function functionsOf(source: ParsedSource): (line: number) => { name: string; line: number } {
  const named = source
    .nodes()
    .filter((node) => FUNCTION.test(node.name))
    .flatMap((node) => {
      const name = nameOf(source, node);
      const end = node.from + source.textOf(node).trimEnd().length - 1;
      return name === undefined ? [] : { name, line: source.lineOf(node.from), lastLine: source.lineOf(end) };
    });
  return (wanted) => {
    const { name, line } = named.findLast((one) => one.line <= wanted && wanted <= one.lastLine) ?? TOP_LEVEL;
    return { name, line };
  };
}

function declaratorIn(node: SyntaxNode): SyntaxNode | undefined {
  return childrenOf(node).find(({ name }) => name.endsWith('Declarator'));
}

function nameOf(source: ParsedSource, node: SyntaxNode): string | undefined {
  if (/Definition$|Declaration$/.test(node.name)) {
    // In C, the name is inside the declarator, which may itself be inside that of a pointer.
    let holder = node;
    for (let inner = declaratorIn(holder); inner; inner = declaratorIn(holder)) holder = inner;
    const name = childrenOf(holder).find((child) => NAME.test(child.name));
    return name && source.textOf(name);
  }
  const before = source.text.slice(source.lineAt(source.lineOf(node.from)).from, node.from);
  return /([\p{L}\p{N}_$]+)\s*=\s*$/u.exec(before)?.[1];
}
