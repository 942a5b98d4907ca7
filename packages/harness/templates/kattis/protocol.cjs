// Lets the program below, which follows testlib's protocol, follow Kattis's.
{
  const [ACCEPTED, REJECTED, BROKEN] = [42, 43, 1];
  const role = '{{role}}';
  const fs = require('node:fs');
  const { process } = globalThis;
  let hasCrashed = false;
  process.on('uncaughtExceptionMonitor', () => {
    hasCrashed = true;
  });
  if (role !== 'validator') {
    const [answer, feedback] = process.argv.slice(3);
    const output = `${feedback}/output.txt`;
    fs.writeFileSync(output, role === 'checker' ? fs.readFileSync(0) : '');
    process.argv.splice(3, 2, output, answer);
    process.stderr.write = (text) => fs.appendFileSync(`${feedback}/judgemessage.txt`, text);
  }
  process.on('exit', (code) => {
    const isRejection = role === 'validator' || (!hasCrashed && [1, 2, 4, 7, 8].includes(code));
    process.exitCode = code === 0 ? ACCEPTED : isRejection ? REJECTED : BROKEN;
  });
}
