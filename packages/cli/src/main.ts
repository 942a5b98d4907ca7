import { BUILD } from '@reef/core/assets';
import { AbortError, errorCode, messageOf, ReefError } from '@reef/core/errors';
import { EXIT } from '@reef/core/exit-status';
import { visible } from '@reef/core/visible';
import { Command, CommanderError } from 'commander';

/** Each command is loaded only when it is used, which keeps start-up short. */
type Listing = [summary: string, load: () => Promise<{ define(command: Command): void }>];
const COMMANDS: Record<string, Record<string, Listing>> = {
  'Start with these three:': {
    test: ['judge a solver on its cases', () => import('./test.ts')],
    stress: ['find a small input on which a solver fails', () => import('./stress.ts')],
    explain: ['find the line that is wrong, and a fix for it', () => import('./explain.ts')],
  },
  'More ways to find a mistake:': {
    check: ["test solutions against a collection's references", () => import('./check.ts')],
    run: ['build and run one file', () => import('./run.ts')],
    replay: ['step through a simulation, or compare two', () => import('./replay.ts')],
  },
  'Compare and submit:': {
    profile: ['find the lines that take the time', () => import('./profile.ts')],
    bench: ["compare solvers' speed", () => import('./bench.ts')],
    bundle: ['turn a solver into one file for an online judge', () => import('./bundle.ts')],
  },
  'Add problems and cases:': {
    new: ['add a problem', () => import('./new.ts')],
    case: ['add a case', () => import('./case.ts')],
    describe: ['print the input format that Reef learns from the samples', () => import('./describe.ts')],
    gen: ['generate inputs', () => import('./gen.ts')],
    answers: ['compute the stored answers again with the reference', () => import('./answers.ts')],
    validate: ["check inputs against the problem's description", () => import('./validate.ts')],
    strength: ['find the mistakes that the stored cases miss', () => import('./strength.ts')],
    import: ['bring in problems from another tool', () => import('./import.ts')],
    export: ['write a problem as a package for a judge', () => import('./export.ts')],
    listen: ['receive problems from the Competitive Companion extension', () => import('./listen.ts')],
  },
  'Keep a workspace:': {
    init: ['make a new workspace', () => import('./init.ts')],
    matrix: ['judge every problem through turbo, with its cache', () => import('./matrix.ts')],
    report: ['merge results, and write them as HTML, Markdown or JUnit', () => import('./report.ts')],
    list: ['show the problems, solvers and cases that were found', () => import('./list.ts')],
    doctor: ['show the toolchains, the cache, and how runs are measured', () => import('./doctor.ts')],
  },
};

const RUN_NO_PROGRAM = ['new', 'listen', 'init', 'report', 'list', 'doctor'];

async function main(args: string[]): Promise<void> {
  const program = new Command('reef')
    .description('A local judge for competitive programming.')
    .version(BUILD.version)
    .exitOverride()
    .addHelpText(
      'after',
      [
        '\nExamples:',
        'reef test a.cpp                            judge it on a1.in and a1.out',
        'reef stress a.cpp --reference brute.py     compare it with a slow but right solver',
        'reef explain a.cpp --reference brute.py    name its wrong line',
        'reef test --help                           show the flags of one command',
      ].join('\n  '),
    );
  const wanted = args[0] === 'help' ? args[1] : args[0];
  for (const [job, listings] of Object.entries(COMMANDS)) {
    for (const [name, [summary, load]] of Object.entries(listings)) {
      const command = program.command(name).description(summary).helpGroup(job);
      if (name !== wanted) continue;
      (await load()).define(command);
      if (!RUN_NO_PROGRAM.includes(name)) (await import('./perform.ts')).addSandboxFlag(command);
    }
  }
  await program.commandsGroup('Help:').helpCommand(true).parseAsync(args, { from: 'user' });
}

/** Whatever goes wrong exits 2, because 1 would say that a solver is at fault. */
function reportError(error: unknown): number {
  if (error instanceof CommanderError && error.exitCode === 0) return EXIT.ok;
  if (error instanceof AbortError) return EXIT.interrupted;
  const understood = error instanceof ReefError || (error as NodeJS.ErrnoException)?.syscall !== undefined;
  const message = messageOf(error);

  const text = understood ? message : `Reef itself failed. Please report this:\n${(error as Error)?.stack ?? error}`;
  if (process.stderr.isTTY) process.stderr.write('\r\u001b[2K');
  if (!(error instanceof CommanderError)) process.stderr.write(`error: ${visible(text)}\n`);
  if (process.argv.includes('--json'))
    process.stdout.write(`${JSON.stringify({ version: 1, ok: false, error: message })}\n`);
  return EXIT.error;
}

process.on('uncaughtException', (error) => process.exit(reportError(error)));
// A reader such as `head` may leave early. The exit code must still tell the verdict.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => errorCode(error) === 'EPIPE' || process.exit(EXIT.error));
}
main(process.argv.slice(2))
  .catch((error) => {
    process.exitCode = reportError(error);
  })
  .then(async () => {
    for (const stream of [process.stdout, process.stderr]) await new Promise((flushed) => stream.write('', flushed));
    process.exit();
  });
