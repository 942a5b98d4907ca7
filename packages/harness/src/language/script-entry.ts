// The lines that end a built script and call what it exports. `exports` is an expression for its exports.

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
  if (fs.fstatSync(1).size > 0 || !fs.fstatSync(0).isFile()) return;
  if (typeof solve !== 'function') return console.error('It printed nothing, and exports no function named solve.');
  const input = Buffer.alloc(fs.fstatSync(0).size);
  fs.readSync(0, input, 0, input.length, 0);
  const output = await solve(input.toString());
  if (typeof output !== 'string') throw new TypeError('solve must return a string, but it returned ' + typeof output);
  fs.writeFileSync(1, output);
});
`;
}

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
