// The lines that end a built script and call what it exports. `exports` is an expression for its exports.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { assetPath } from '@reef/core/assets';
import { PROGRAMMERS_FUNCTION } from '../function-call.ts';
import { signatureOf } from './signature.ts';

/** They share the script's scope, where a function of its own may be named `process`. */
const AT_THE_END = `globalThis.process.once('beforeExit', async () => {
  const { Buffer, console, process, TypeError } = globalThis;
  const fs = require('node:fs');`;

/**
 * A script may export `solve` and also call it itself. So Reef calls it last, and only if nothing has been printed.
 * Standard input is a file, which can be read again from its start.
 */
export function callSolver(exports: string): string {
  return `${AT_THE_END}
  const solve = ${exports}.solve;
  if (process.env.REEF_CALL === 'no' || !fs.fstatSync(0).isFile()) return;
  if (process.env.REEF_CALL !== 'yes' && fs.fstatSync(1).size > 0) return;
  if (typeof solve !== 'function') return console.error('It printed nothing, and exports no function named solve.');
  const input = Buffer.alloc(fs.fstatSync(0).size);
  fs.readSync(0, input, 0, input.length, 0);
  const output = await solve(input.toString());
  if (typeof output !== 'string') throw new TypeError('solve must return a string, but it returned ' + typeof output);
  fs.writeFileSync(1, output);
});
`;
}

/** Goes after the user's own text, where a function that is not exported can be seen. */
export function exposeFunction(name: string): string {
  const method = `typeof Solution === 'function' && Solution.prototype.${name} ? (...values) => new Solution().${name}(...values) : undefined`;
  const free = `typeof ${name} === 'function' ? ${name} : undefined`;
  const [first, second] = name === PROGRAMMERS_FUNCTION ? [free, method] : [method, free];
  return `\n;globalThis.reefFunction = (${first}) ?? (${second}); globalThis.reefNodes = { ListNode, TreeNode };\n`;
}

/** Calls the function that `exposeFunction` found. */
export function callFunction(exports: string, name: string, source: string): string {
  return `${AT_THE_END}
  const called = globalThis.reefFunction ?? ${exports}.${name};
  if (typeof called !== 'function') throw new TypeError('It defines no function named ${name}.');
  const caller = {};
  ((module) => {\n${readFileSync(assetPath('runtime/call.cjs'), 'utf8')}})(caller);
  const signature = ${JSON.stringify(signatureOf(source, name))};
  globalThis.reefWrite(await caller.exports(called, signature, globalThis.reefNodes, fs.readFileSync(0, 'utf8')));
});
`;
}

/** LeetCode's sources use these without defining them. A script's own definitions hide them. */
const DEFINE_NODES = `globalThis.ListNode = class ListNode {
  constructor(val = 0, next = null) { this.val = val; this.next = next; }
};
globalThis.TreeNode = class TreeNode {
  constructor(val = 0, left = null, right = null) { this.val = val; this.left = left; this.right = right; }
};`;

/** From the script's first statement on, what it prints goes to standard error. */
const DIVERT_OUTPUT = `globalThis.reefWrite = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);`;

/** Speaks the Kattis protocol, whose exit codes no accident produces. */
export function callChecker(exports: string): string {
  return `${AT_THE_END}
  const check = ${exports}.check;
  if (typeof check !== 'function') {
    throw new TypeError('A checker must export "check", or have its "protocol" set in problem.json');
  }
  const [input, expected, actual] = [process.argv[2], process.argv[3], 0].map((file) => fs.readFileSync(file, 'utf8'));
  const result = await check({ input, expected, actual });
  if (typeof result !== 'boolean' && typeof result !== 'string') {
    throw new TypeError('check must return true, false or a reason, but it returned ' + typeof result);
  }
  if (typeof result === 'string') fs.writeFileSync(process.argv[4] + 'judgemessage.txt', result);
  process.exitCode = result === true ? 42 : 43;
});
`;
}

/** Baekjoon's solutions read /dev/stdin, often without its first slash. Windows has neither. */
const OPEN_STDIN = `for (const name of ['readFileSync', 'readFile', 'openSync', 'createReadStream']) {
  const fs = require('node:fs'), plain = fs[name];
  fs[name] = (path, ...rest) => {
    const isStdin = typeof path === 'string' && /^(\\.?\\/)?dev\\/stdin$/.test(path);
    if (!isStdin || process.platform !== 'win32') return plain(isStdin ? '/dev/stdin' : path, ...rest);
    return name === 'openSync' ? 0 : name === 'createReadStream' ? process.stdin : plain(0, ...rest);
  };
}
require('node:module').syncBuiltinESMExports();`;

/** Adds what makes the script behave as it does by hand. That shares its first line, so the source map still holds. */
export function withPrelude(code: string, ownPath: string, callsFunction = false): string {
  const needsStdin = process.platform === 'win32' ? code.includes('dev/stdin') : /['"`](\.\/)?dev\/stdin/.test(code);
  const asksPlace = code.includes(JSON.stringify(ownPath)) || code.includes(pathToFileURL(ownPath).href);
  const steps = [
    needsStdin ? OPEN_STDIN.replaceAll('\n', '') : '',
    asksPlace ? `process.argv[1] = ${JSON.stringify(ownPath)};` : '',
    callsFunction ? (DIVERT_OUTPUT + DEFINE_NODES).replaceAll('\n', '') : '',
  ];
  if (!steps.some(Boolean)) return code;
  const prelude = `{ const { process } = globalThis; ${steps.join('')} }`;
  return code.replace(/^(?:import \{ createRequire.*?\);|(['"])use strict\1;)?/, (start) => start + prelude);
}
