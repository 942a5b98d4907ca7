// Runs a script with a large stack on Windows, where that of Node's main thread is fixed and only a worker's can be set.
// The arguments are the stack in MB, the script and its own.
const { Console } = require('node:console');
const { createReadStream, writeSync } = require('node:fs');
const { Writable } = require('node:stream');
const { isMainThread, Worker } = require('node:worker_threads');

if (isMainThread) {
  const [stackMb, ...argv] = process.argv.slice(2);
  const resourceLimits = { stackSizeMb: Math.min(Number(stackMb), 256) };
  new Worker(__filename, { argv, resourceLimits, trackUnmanagedFds: false, stdout: true, stderr: true })
    .on('error', (error) => writeSync(2, `${error?.stack ?? error}\n\nNode.js ${process.version}\n`))
    .on('exit', (code) => process.exit(code));
} else {
  // A worker's own streams lead through the main thread, and it has no standard input.
  const writer = (/** @type {number} */ fd) =>
    new Writable({
      write(bytes, _encoding, done) {
        for (let at = 0; at < bytes.length; ) at += writeSync(fd, bytes, at);
        done();
      },
    });
  const [stdout, stderr] = [1, 2].map((fd) => Object.assign(writer(fd), { fd }));
  /** @type {import('node:fs').ReadStream | undefined} */
  let stdin;
  Object.defineProperties(process, {
    stdin: { get: () => (stdin ??= createReadStream('', { fd: 0, autoClose: false })) },
    stdout: { value: stdout },
    stderr: { value: stderr },
  });
  globalThis.console = new Console(stdout, stderr);
  process.argv.splice(1, 1);
  require('node:module').runMain(process.argv[1]);
}
