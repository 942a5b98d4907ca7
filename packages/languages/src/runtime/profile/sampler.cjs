// Runs a script under V8's profiler. The arguments are the file for the profile, a limit in ms, and the script.
const { writeFileSync } = require('node:fs');
const { Session } = require('node:inspector');
const { isMainThread, Worker, workerData } = require('node:worker_threads');

const INTERVAL_US = 1000;
const session = new Session();

if (isMainThread) {
  const [, path, limitMs] = process.argv.splice(1, 3);
  const save = (/** @type {boolean} */ wasStopped) =>
    session.post('Profiler.stop', (error, result) => {
      if (!error) writeFileSync(path, JSON.stringify({ ...result.profile, wasStopped }));
    });
  // The script may take the name `process` for a function of its own.
  const { kill, pid } = process;
  Object.assign(globalThis, {
    reefStop() {
      save(true);
      kill(pid, 'SIGKILL');
    },
  });
  new Worker(__filename, { workerData: Number(limitMs), execArgv: [], stdout: true, stderr: true }).unref();
  // Reef's own call of `solve` comes at "beforeExit", and so before this.
  process.on('exit', () => save(false));
  session.connect();
  session.post('Profiler.enable');
  session.post('Profiler.setSamplingInterval', { interval: INTERVAL_US });
  session.post('Profiler.start');
  require('node:module').runMain(process.argv[1]);
} else {
  // A timer of the main thread would never fire in a busy loop, but the inspector can interrupt one.
  setTimeout(() => {
    session.connectToMainThread();
    session.post('Runtime.evaluate', { expression: 'reefStop()' });
  }, workerData);
}
