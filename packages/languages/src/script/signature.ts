import { NODE_TYPES, PROGRAMMERS_FUNCTION } from '../function-call.ts';
import { closingBracket, codeOf, definesType, splitParameters } from '../signature.ts';

type NodeType = (typeof NODE_TYPES)[number];

interface Parameter {
  /** Whether its integers are bigints. */
  isWide: boolean;
  node?: NodeType;
  /** The number of arrays around the nodes. */
  depth: number;
  /** Whether only its name says that it is a node. */
  isGuess?: boolean;
}

/** What a script says of its function, in TypeScript's types or in a JSDoc comment. runtime/call.cjs reads it. */
export interface Signature {
  parameters: Parameter[];
  result: 'undeclared' | 'void' | 'node' | 'nodes' | 'plain';
  /** Whether its own body has a return statement with a value. */
  returnsValue: boolean;
  isProgrammers: boolean;
  /** A parameter's type that Reef cannot pass. */
  unsupported?: string;
}

export function signatureOf(source: string, name: string): Signature {
  const code = codeOf(source);
  const isProgrammers = name === PROGRAMMERS_FUNCTION;
  const found = declarationIn(code, name);
  if (found === undefined) return { parameters: [], result: 'undeclared', returnsValue: true, isProgrammers };
  const lineStart = source.lastIndexOf('\n', found.start) + 1;
  const lead = source.slice(0, found.start).trimEnd().endsWith('*/') ? found.start : lineStart;
  const ahead = source.slice(0, lead).trimEnd();
  const comment = ahead.endsWith('*/') ? ahead.slice(ahead.lastIndexOf('/*')) : '';
  const documented = [...comment.matchAll(/@param\s*\{([^}]*)\}\s*(\w*)/g)];
  const declared = splitParameters(found.list).map((parameter, at) => {
    const [, word = '', type] = /^(\w*)\??\s*(?::([^=]*))?/.exec(parameter) ?? [];
    return { word, type: type ?? (documented.find((tag) => tag[2] === word) ?? documented[at])?.[1] };
  });
  const isUnsupported = (word: string) =>
    !nodeIn(word) && (/^(Set|Map)$|Node$/.test(word) || new RegExp(`\\bclass\\s+${word}\\b`).test(code));
  return {
    parameters: declared.map(({ word, type }) =>
      type === undefined
        ? {
            isWide: false,
            depth: Number(word === 'lists'),
            isGuess: true,
            node: isProgrammers ? undefined : usualNode(word, code),
          }
        : { isWide: /\bbigint\b/.test(type), depth: depthOf(type), node: nodeIn(type) },
    ),
    result: resultOf(found.result ?? /@returns?\s*\{([^}]*)\}/.exec(comment)?.[1]),
    returnsValue: found.body === undefined || returnsValue(found.body),
    isProgrammers,
    unsupported: isProgrammers
      ? undefined
      : declared.flatMap(({ type }) => type?.match(/\w+/g) ?? []).find(isUnsupported),
  };
}

/** The one that Reef calls: a method of Solution, or else the least nested, since a helper may share its name. */
function declarationIn(code: string, name: string) {
  const starts = new RegExp(
    `(?<![\\w$])${name}\\s*(?:=\\s*(?:async\\s*)?(?:function\\s*\\w*\\s*)?)?(?:<[^>()]*>)?(?:\\(|(?<==\\s*)(\\w+)(?=\\s*=>))`,
    'g',
  );
  const solution = definesType(code, 'Solution') ? /\bclass\s+Solution\b[^{]*\{/.exec(code) : null;
  const classStart = solution ? solution.index + solution[0].length - 1 : code.length;
  const classEnd = closingBracket(code, classStart);
  const declarations = [...code.matchAll(starts)].flatMap(({ 0: head, 1: bare, index: start }) => {
    const open = start + head.length - 1;
    const close = bare ? open : closingBracket(code, open);
    const [tail, result, arrow, brace] = /^\s*(?::([^{;=\n]*))?(=>)?\s*(\{)?/.exec(code.slice(close + 1)) ?? [''];
    if (!arrow && !brace) return [];
    const bodyStart = close + tail.length;
    const before = code.slice(0, start);
    const depth = before.split('{').length - before.split('}').length;
    const isMethod = name !== PROGRAMMERS_FUNCTION && depth === 1 && start > classStart && start < classEnd;
    const body = brace && code.slice(bodyStart + 1, closingBracket(code, bodyStart));
    return { start, rank: isMethod ? -1 : depth, list: bare ?? code.slice(open + 1, close), result, body };
  });
  // Of two at the same depth, the later replaces the earlier.
  return declarations.sort((a, b) => a.rank - b.rank || b.start - a.start).at(0);
}

function returnsValue(body: string): boolean {
  const landmarks = /\breturn\b(?![ \t]*(?:[;}\r\n]|$))|=>\s*\{|(\w*)\s*\(/g;
  for (let found = landmarks.exec(body); found; found = landmarks.exec(body)) {
    if (found[0] === 'return') return true;
    const last = landmarks.lastIndex - 1;
    if (found[1] === undefined) landmarks.lastIndex = closingBracket(body, last);
    else if (!/^(if|for|while|switch|catch|await)$/.test(found[1])) {
      // A call's arguments are skipped, and so is the body of an inner function.
      const after = closingBracket(body, last) + 1;
      const [opening] = /^[ \t]*(?::[^{;=\n]*)?\s*\{/.exec(body.slice(after)) ?? [];
      landmarks.lastIndex = opening ? closingBracket(body, after + opening.length - 1) : after;
    }
  }
  return false;
}

function resultOf(type: string | undefined): Signature['result'] {
  if (type === undefined) return 'undeclared';
  if (/^\s*(void|undefined|Promise<void>)\s*$/.test(type)) return 'void';
  if (!nodeIn(type)) return 'plain';
  return depthOf(type) > 0 ? 'nodes' : 'node';
}

function nodeIn(type: string): NodeType | undefined {
  return NODE_TYPES.find((node) => new RegExp(`\\b${node}\\b`).test(type));
}

function depthOf(type: string): number {
  return type.match(/\[\]|Array\b/g)?.length ?? 0;
}

/** For a parameter with no type, LeetCode's usual names tell, if the source follows such links. */
function usualNode(word: string, code: string): NodeType | undefined {
  if (/^(head\w?|l(ist)?[12]|lists)$/.test(word) && /\.(next|val)\b(?!\()/.test(code)) return 'ListNode';
  return /^(root\d?|subRoot|p|q)$/.test(word) && /\.(left|right|val)\b/.test(code) ? 'TreeNode' : undefined;
}
