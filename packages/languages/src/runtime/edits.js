// For a program that holds many edits (see harness/src/edits/switched-source.ts). It is added to the end of the source,
// so it may only declare what is hoisted.
/** @type {{ words: string[], edit: number, end: number, steps: number, seen: Set<number>, printed: number }} */
var reefRun;

/**
 * @param {number} line
 * @param {number} first
 * @param {number} last
 */
// biome-ignore lint/correctness/noUnusedVariables: the source calls it.
function reefReach(line, first, last) {
  // A warm server gives each run new arguments.
  if (reefRun?.words !== process.argv) {
    const [edit, limitMs] = process.argv.slice(2).map(Number);
    reefRun = { words: process.argv, edit, end: Date.now() + limitMs, steps: 0, seen: new Set(), printed: 0 };
    const write = process.stdout.write.bind(process.stdout);
    if (edit < 0)
      process.stdout.write = (text) => {
        reefRun.printed += Buffer.byteLength(text);
        return write(text);
      };
  }
  const run = reefRun;
  if (++run.steps % 1024 === 0 && Date.now() > run.end) throw new Error('out of time');
  if (run.edit < 0 && (run.seen.size < run.seen.add(line).size || run.steps <= 20000))
    process.stderr.write(`\n#reef ${run.steps} ${line} ${run.printed}\n`);
  return run.edit >= first && run.edit <= last;
}
