// The lines that end a built script and call what it exports. `exports` is an expression for its exports.
import { pathToFileURL } from 'node:url';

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
  return `\n;globalThis.reefFunction = typeof ${name} === 'function' ? ${name} : ${method};\n`;
}

/** Calls the function that `exposeFunction` found. TypeScript's signature says which arguments hold bigints. */
export function callFunction(exports: string, name: string, source: string): string {
  const parameters =
    new RegExp(`\\b${name}\\s*(?:=\\s*(?:function\\s*)?)?\\(([^)]*)\\)`).exec(source)?.[1].split(',') ?? [];
  return `${AT_THE_END}
  const { BigInt, JSON, Number, Object } = globalThis;
  const called = globalThis.reefFunction ?? ${exports}.${name};
  if (typeof called !== 'function') throw new TypeError('It defines no function named ${name}.');
  const wide = ${JSON.stringify(parameters.map((parameter) => /\bbigint\b/.test(parameter)))};
  const values = fs.readFileSync(0, 'utf8').split('\\n').filter((line) => line.trim()).map((line, at) => {
    if (!wide[at] && !/\\d{16}/.test(line)) return JSON.parse(line);
    const mark = (token) => /^-?\\d+$/.test(token) && (wide[at] || !Number.isSafeInteger(+token)) ? '{"digits":"' + token + '"}' : token;
    return JSON.parse(line.replace(/"(?:[^"\\\\]|\\\\.)*"|-?\\d[\\d.eE+-]*/g, mark), (_, value) => value?.digits ? BigInt(value.digits) : value);
  });
  const print = (value) => {
    if (typeof value === 'string') return JSON.stringify(value);
    if (Object(value) !== value) return String(value ?? null);
    if (typeof value.length === 'number' && value.join) return '[' + [...value].map(print).join() + ']';
    console.error('reef: the function returned a ' + value.constructor?.name + ', which is not a supported type');
    process.exit(86);
  };
  globalThis.reefWrite(print(await called(...values)) + '\\n');
});
`;
}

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
export function withPrelude(code: string, ownPath: string, divertsOutput = false): string {
  const needsStdin = process.platform === 'win32' ? code.includes('dev/stdin') : /['"`](\.\/)?dev\/stdin/.test(code);
  const asksPlace = code.includes(JSON.stringify(ownPath)) || code.includes(pathToFileURL(ownPath).href);
  const steps = [
    needsStdin ? OPEN_STDIN.replaceAll('\n', '') : '',
    asksPlace ? `process.argv[1] = ${JSON.stringify(ownPath)};` : '',
    divertsOutput ? DIVERT_OUTPUT.replaceAll('\n', '') : '',
  ];
  if (!steps.some(Boolean)) return code;
  const prelude = `{ const { process } = globalThis; ${steps.join('')} }`;
  return code.replace(/^(?:import \{ createRequire.*?\);|(['"])use strict\1;)?/, (start) => start + prelude);
}
