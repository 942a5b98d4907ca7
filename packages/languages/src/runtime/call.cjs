// Calls a JavaScript function on the JSON arguments in standard input. See function-call.ts.
// biome-ignore-all lint/suspicious/noShadowRestrictedNames: this text goes inside a script that may hide those names
const { Array, BigInt, JSON, Number, Object, ReferenceError, Set, String, Symbol, console, process } = globalThis;

const LINKS = { ListNode: ['next'], TreeNode: ['left', 'right'] };
const LEETCODE_LIBRARIES = /^(_|(Min|Max)?PriorityQueue|Queue|Deque) is not defined$/;
const CYCLE = Symbol('cycle');

/** Gives the text to judge, which is empty if the function forgot to return. See script/signature.ts. */
module.exports = async (called, signature, classes, input) => {
  if (signature.unsupported) refuse(`${signature.unsupported} is not a supported type`);
  const lines = input.split('\n').filter((line) => line.trim());
  const values = lines.map((line, at) => parse(line, signature.parameters[at]?.isWide));
  const isNode = (parameter, at) => parameter.node && (!parameter.isGuess || Array.isArray(values[at]));
  const hasNodes = signature.parameters.some(isNode);
  if (hasNodes && values.length > signature.parameters.length)
    refuse(`the arguments do not fit the signature: expected ${signature.parameters.length}, found ${values.length}`);
  const canChange = Array.isArray(values[0]);
  for (const [at, parameter] of signature.parameters.entries())
    if (at < values.length && isNode(parameter, at))
      values[at] = readNodes(values[at], classes[parameter.node], parameter.node, parameter.depth);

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
  else if (value === null && (result === 'node' || (result === 'undeclared' && hasNodes))) value = [];
  else if (result === 'nodes' && Array.isArray(value)) value = value.map((item) => item ?? []);
  try {
    return `${print(value)}\n`;
  } catch (error) {
    if (error === CYCLE) return 'nodes that form a cycle\n';
    throw error;
  }
};

function refuse(reason) {
  console.error(`reef: ${reason}`);
  process.exit(86);
}

function parse(line, isWide) {
  if (!isWide && !/\d{16}/.test(line)) return JSON.parse(line);
  const mark = (token) =>
    /^-?\d+$/.test(token) && (isWide || !Number.isSafeInteger(+token)) ? `{"digits":"${token}"}` : token;
  return JSON.parse(line.replace(/"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g, mark), (_, value) =>
    value?.digits ? BigInt(value.digits) : value,
  );
}

/** A list from its values, or a tree from its values level by level. `depth` counts the arrays around it. */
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

function valuesOfNodes(root, links) {
  // A subtree may be shared, so only a node below itself makes a cycle.
  const path = new Set();
  for (const pending = [[root, true]]; pending.length > 0; ) {
    const [node, isEntered] = pending.pop();
    if (!isEntered) path.delete(node);
    else if (path.has(node)) throw CYCLE;
    else if (node) {
      path.add(node);
      pending.push([node, false], ...links.map((link) => [node[link], true]));
    }
  }
  const nodes = [root];
  for (const node of nodes) if (node) nodes.push(...links.map((link) => node[link]));
  while (!nodes.at(-1)) nodes.pop();
  return nodes.map((node) => node?.val);
}
