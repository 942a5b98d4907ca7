import type { Command } from 'commander';
import { ReefError } from '../core/errors.ts';
import { realPath } from '../core/paths.ts';
import { checkWritable, writeAtomically } from '../core/write-file.ts';
import { benchText } from '../report/bench-text.ts';
import { reportHtml } from '../report/html.ts';
import { junitXml } from '../report/junit.ts';
import { markdown } from '../report/markdown.ts';
import { exitCodeOf } from '../results/assess.ts';
import { readResults } from '../results/merge.ts';
import { examples } from './flags.ts';
import { paint, printJson, printMatrix, printNotices } from './output.ts';

interface ReportFlags {
  html?: string;
  markdown?: string | true;
  junit?: string;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<RESULTS.json...>', 'the --json output of "reef test" (whole, or every shard) and of "reef bench"')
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
  const { test, benches } = results;
  if (flags.junit !== undefined) {
    if (test === undefined) throw new ReefError('--junit needs results from "reef test".');
    writeAtomically(flags.junit, junitXml(test));
  }
  if (flags.html !== undefined) writeAtomically(flags.html, reportHtml(results));
  if (typeof flags.markdown === 'string') writeAtomically(flags.markdown, markdown(results));
  process.exitCode = Math.max(
    test ? exitCodeOf(test) : 0,
    ...benches.map(({ ok, errors }) => (errors.length > 0 ? 2 : Number(!ok))),
  );
  if (flags.markdown === true) return void process.stdout.write(markdown(results));
  if (flags.json) {
    const comparisons = benches.length > 0 ? benches.flatMap((bench) => bench.comparisons) : undefined;
    return printJson({ version: 1, ...test, ok: process.exitCode === 0, comparisons });
  }
  if (test) printMatrix(test);
  for (const bench of benches) {
    process.stdout.write(benchText(bench, paint));
    printNotices(bench);
  }
}
