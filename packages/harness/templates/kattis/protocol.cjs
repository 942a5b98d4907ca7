// Lets the program below, which follows testlib's protocol, follow Kattis's.
{
  const [ACCEPTED, REJECTED, BROKEN] = [42, 43, 1];
  const role = '{{role}}';
  const fs = require('node:fs');
  const { process } = globalThis;
  let hasCrashed = false;
  let said = '';
  process.on('uncaughtExceptionMonitor', () => {
    hasCrashed = true;
  });
  if (role !== 'validator') {
    const [answer, feedback] = process.argv.slice(3);
    const output = `${feedback}/output.txt`;
    fs.writeFileSync(output, role === 'checker' ? fs.readFileSync(0) : '');
    process.argv.splice(3, 2, output, answer);
    process.stderr.write = (text) => {
      said += text;
      fs.appendFileSync(`${feedback}/judgemessage.txt`, text);
      return true;
    };
  }
  process.on('exit', (code) => {
    const isRejection = role === 'validator' || (!hasCrashed && [1, 2, 4, 7, 8].includes(code));
    if (/^partially correct \(/m.test(said)) process.exitCode = REJECTED;
    else if (code === 0) process.exitCode = ACCEPTED;
    else process.exitCode = isRejection ? REJECTED : BROKEN;
  });
}
