import { ReefError } from '@reef/core/errors';
import { realPath } from '@reef/core/paths';
import { checkWritable, writeAtomically } from '@reef/core/write-file';
import { benchText } from '@reef/report/bench-text';
import { checkText } from '@reef/report/check-text';
import { explainText } from '@reef/report/explain-text';
import { reportHtml } from '@reef/report/html';
import { junitXml } from '@reef/report/junit';
import { markdown } from '@reef/report/markdown';
import { profileText } from '@reef/report/profile-text';
import { strengthText } from '@reef/report/strength-text';
import { searchNotesText, stressText } from '@reef/report/stress-text';
import { mergedDocument, resultsExitCode } from '@reef/results/overall';
import { type Results, readResults } from '@reef/results/read-results';
import type { Command } from 'commander';
import { examples } from './flags.ts';
import { paint, printJson, printMatrix, printNotices, show } from './output.ts';

interface ReportFlags {
  html?: string;
  markdown?: string | true;
  junit?: string;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument(
      '<RESULTS.json...>',
      'the --json output of test (whole, or every shard), bench, check, stress, explain, profile and strength',
    )
    .option('--html <FILE>', 'write one self-contained page')
    .option('--markdown [FILE]', 'write Markdown (default: to standard output)')
    .option('--junit <FILE>', 'write JUnit XML')
    .option('--json', 'print the merged results as JSON')
    .addHelpText(
      'after',
      examples('reef report shard-*.json --markdown summary.md', 'reef report test.json bench.json --html report.html'),
    )
    .action(report);
}

async function report(paths: string[], flags: ReportFlags): Promise<void> {
  if (flags.json && flags.markdown === true)
    throw new ReefError('--json takes standard output, so give --markdown a file.');
  for (const target of [flags.html, flags.markdown, flags.junit].filter((value) => typeof value === 'string')) {
    if (/\.json$/i.test(target) || paths.some((path) => realPath(path) === realPath(target))) {
      throw new ReefError(
        `${target} looks like a results file, so it is not overwritten. Name the results first, then the output.`,
      );
    }
    checkWritable(target);
  }
  const results = await readResults(paths);
  const { test } = results;
  if (flags.junit !== undefined) {
    if (test === undefined) throw new ReefError('--junit needs results from "reef test".');
    writeAtomically(flags.junit, junitXml(test));
  }
  if (flags.html !== undefined) writeAtomically(flags.html, reportHtml(results));
  if (typeof flags.markdown === 'string') writeAtomically(flags.markdown, markdown(results));
  process.exitCode = resultsExitCode(results);
  if (flags.markdown === true) process.stdout.write(markdown(results));
  else if (flags.json) printJson(mergedDocument(results));
  else printResults(results);
}

function printResults({ test, benches, checks, stresses, explains, strengths, profiles }: Results): void {
  if (test) printMatrix(test);
  for (const check of checks) process.stdout.write(checkText(check, paint));
  for (const stress of stresses) process.stdout.write(stressText(stress, paint, show) + searchNotesText(stress));
  for (const explain of explains) process.stdout.write(explainText(explain, paint) + searchNotesText(explain));
  for (const strength of strengths) process.stdout.write(strengthText(strength, paint));
  for (const profile of profiles) process.stdout.write(profileText(profile, paint));
  for (const bench of benches) {
    process.stdout.write(benchText(bench, paint));
    printNotices(bench);
  }
}
