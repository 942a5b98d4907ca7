import type { Command } from 'commander';
import { COMPARE_HELP, comparison, FUNCTION_HELP, functionName, repeated, seconds, wholeNumber } from './flags.ts';

/** The flags by which `stress` and `explain` find a failure. */
export function withSearchFlags(command: Command, shrinkSeconds: number): Command {
  return command
    .option('--reference <S>', "the solver to trust, by name or file (default: the problem's, or brute.* beside FILE)")
    .option(
      '--generator <NAME|FILE>',
      'use only this generator; can be given several times (default: all, gen.* beside FILE, or "reef", which learns from the samples)',
      repeated,
    )
    .option('--validator <FILE>', 'a program that exits 0 for a valid input')
    .option('--function <NAME>', FUNCTION_HELP, functionName)
    .option('--compare <MODE>', COMPARE_HELP, comparison)
    .option('--seed <N>', 'repeat an earlier search (default: a random seed)', wholeNumber(0))
    .option('--runs <N>', 'stop after this many generated inputs', wholeNumber(0))
    .option('--shrink-seconds <N>', `stop shrinking after this long (default: ${shrinkSeconds})`, seconds)
    .option('--max-size <N>', 'let no count go above this', wholeNumber(1))
    .option('--no-stored', 'skip the stored cases in the search');
}
