// Calls a JavaScript function on the JSON arguments in standard input. See function-call.ts.
// biome-ignore-all lint/suspicious/noShadowRestrictedNames: this text goes inside a script that may hide those names
const { Array, BigInt, JSON, Number, Object, ReferenceError, Set, String, Symbol, console, process } = globalThis;

const LINKS = { ListNode: ['next'], TreeNode: ['left', 'right'] };
const LEETCODE_LIBRARIES = /^(_|(Min|Max)?PriorityQueue|Queue|Deque) is not defined$/;
const CYCLE = Symbol('cycle');

/**
 * @typedef {keyof typeof LINKS} NodeName
 * @typedef {Record<string, any>} Node
 * @typedef {new (val: unknown) => Node} NodeClass
 * @typedef {import('../script/signature.ts').Signature} Signature
 */

/**
 * Gives the text to judge, which is empty if the function forgot to return.
 * @type {(called: Function, signature: Signature, classes: Record<NodeName, NodeClass>, input: string) => Promise<string>}
 */
module.exports = async (called, signature, classes, input) => {
  if (signature.unsupported) refuse(`${signature.unsupported} is not a supported type`);
  const lines = input.split('\n').filter((line) => line.trim());
  const values = lines.map((line, at) => parse(line, signature.parameters[at]?.isWide));
  /** @type {(parameter: Signature['parameters'][number], at: number) => boolean | undefined} */
  const isNode = (parameter, at) => parameter.node && (!parameter.isGuess || Array.isArray(values[at]));
  const hasNodes = signature.parameters.some(isNode);
  if (hasNodes && values.length > signature.parameters.length)
    refuse(`the arguments do not fit the signature: expected ${signature.parameters.length}, found ${values.length}`);
  const canChange = Array.isArray(values[0]);
  for (const [at, parameter] of signature.parameters.entries())
    if (at < values.length && parameter.node && isNode(parameter, at))
      values[at] = readNodes(values[at], classes[parameter.node], parameter.node, parameter.depth);

  /** @type {unknown} */
  let value;
  try {
    value = await called(...values);
  } catch (error) {
    const library = error instanceof ReferenceError && LEETCODE_LIBRARIES.exec(error.message)?.[1];
    if (library && !signature.isProgrammers)
      refuse(`it uses ${library}, which LeetCode defines and Reef does not have`);
    throw error;
  }
  const { result, returnsValue, isProgrammers } = signature;
  const isSilent = value === undefined && !returnsValue;
  const isVoid = result === 'void' && (value === undefined || !isProgrammers);
  if (isVoid && !canChange)
    refuse('void is not a supported type of result, unless the first argument is an array or a node');
  if (isVoid || (isSilent && canChange && result === 'undeclared' && !isProgrammers)) value = values[0] ?? [];
  else if (isSilent) return '';
  else if (result === 'node' && Array.isArray(value)) return 'an array in place of a node\n';
  else if (result === 'plain' && hasNodes && Object.values(classes).some((Node) => value instanceof Node))
    return 'a node in place of a plain value\n';
  else if (value === null && (result === 'node' || (result === 'undeclared' && hasNodes))) value = [];
  else if (result === 'nodes' && Array.isArray(value)) value = value.map((item) => item ?? []);
  try {
    return `${print(value)}\n`;
  } catch (error) {
    if (error === CYCLE) return 'nodes that form a cycle\n';
    throw error;
  }
};

/** @type {(reason: string) => never} */
function refuse(reason) {
  console.error(`reef: ${reason}`);
  return process.exit(86);
}

/** @type {(line: string, isWide?: boolean) => unknown} */
function parse(line, isWide) {
  if (!isWide && !/\d{16}/.test(line)) return JSON.parse(line);
  const mark = (/** @type {string} */ token) =>
    /^-?\d+$/.test(token) && (isWide || !Number.isSafeInteger(+token)) ? `{"digits":"${token}"}` : token;
  return JSON.parse(line.replace(/"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g, mark), (_, value) =>
    value?.digits ? BigInt(value.digits) : value,
  );
}

/**
 * A list from its values, or a tree from its values level by level. `depth` counts the arrays around it.
 * @type {(value: unknown, Node: NodeClass, name: NodeName, depth: number) => unknown}
 */
function readNodes(value, Node, name, depth) {
  if (!Array.isArray(value) || (depth === 0 && value.some(Array.isArray)))
    refuse(
      `the arguments do not fit the signature: expected an array for a ${name}, found ${print(value).slice(0, 20)}`,
    );
  if (depth > 0) return value.map((item) => readNodes(item, Node, name, depth - 1));
  const nodes = value.map((val) => (val === null ? null : new Node(val)));
  let child = 1;
  for (const [at, node] of nodes.entries()) {
    if (node === null) continue;
    if (!('val' in node)) refuse(`this ${name} is not a supported type, since it has no val`);
    node.val = value[at];
    for (const link of LINKS[name]) node[link] = nodes[child++] ?? null;
  }
  return nodes[0] ?? null;
}

/** @type {(value: any) => string} */
function print(value) {
  if (typeof value === 'string') return JSON.stringify(value);
  // Plain digits would be read as an exact integer, and the shortest ones are not this number's value.
  if (Number.isInteger(value) && !Number.isSafeInteger(value)) return value.toExponential();
  if (Object(value) !== value) return String(value ?? null);
  if (typeof value.length === 'number' && value.join) return `[${[...value].map(print).join()}]`;
  const name = value.constructor?.name;
  // Some solutions make their nodes as plain objects.
  const links = Object.entries(LINKS).find(
    ([type, [link]]) =>
      'val' in value && (name?.replace(/^_|\d+$/g, '') === type || (name === 'Object' && link in value)),
  )?.[1];
  return links
    ? print(valuesOfNodes(value, links))
    : refuse(`the function returned a ${name}, which is not a supported type`);
}

/** @type {(root: Node, links: string[]) => unknown[]} */
function valuesOfNodes(root, links) {
  // A subtree may be shared, so only a node below itself makes a cycle.
  const path = new Set();
  const pending = [{ node: root, isEntered: true }];
  for (let step = pending.pop(); step; step = pending.pop()) {
    const { node, isEntered } = step;
    if (!isEntered) path.delete(node);
    else if (path.has(node)) throw CYCLE;
    else if (node) {
      path.add(node);
      pending.push({ node, isEntered: false }, ...links.map((link) => ({ node: node[link], isEntered: true })));
    }
  }
  const nodes = [root];
  for (const node of nodes) if (node) nodes.push(...links.map((link) => node[link]));
  while (!nodes.at(-1)) nodes.pop();
  return nodes.map((node) => node?.val);
}
