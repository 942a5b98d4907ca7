import type { Program } from '@reef/languages/program';
import { readSource } from '@reef/languages/source-file';
import {
  type ComparisonRules,
  nameOfComparison,
  RELAXATIONS,
  type Relaxation,
  relaxed,
} from '@reef/problem/comparison';
import type { Problem } from '@reef/problem/problem';
import { withinTolerance } from '../compare/tolerance.ts';
import { absentFileIn } from './absent-file.ts';
import type { Outcome } from './outcome.ts';

const WRITES_A_FILE =
  /freopen\s*\(\s*"([^"]+)"\s*,\s*"w|\bopen\s*\(\s*['"]([^'"]+)['"]\s*,\s*['"]w|(?:ofstream\s+\w+|FileWriter|PrintWriter|FileOutputStream|writeFileSync)\s*\(\s*['"]([^'"]+)['"]/;
const DEFINES_SOLUTION = /\b(?:def|function|const|let|var|[\w>\]]+)\s+solution\s*(\(|=)|\bclass\s+Solution\b/;

/** From the strictest to the loosest. */
const DIFFERENCES: [Relaxation, string][] = [
  ['ignore-case', 'letter case'],
  ['ignore-order', 'the order'],
  ['ignore-order:deep', 'the order'],
];

/** The rules that rejected an output, and a way to try others on it. */
export interface Comparing {
  rules: ComparisonRules;
  accepts(rules: ComparisonRules): boolean;
}

export interface Circumstances {
  problem: Problem;
  program: Program;
  debug?: boolean;
  comparing?: Comparing;
  hasPyPy(): Promise<boolean>;
}

/** A sentence for a rejection whose cause is plain, or that a flag would explain. */
export async function hintFor(
  { verdict, tokens, run, printedNothing }: Outcome,
  circumstances: Circumstances,
): Promise<string | undefined> {
  const { problem, program, debug, comparing, hasPyPy } = circumstances;
  const { language, dependencies } = program;
  if (verdict === 'TLE' && run?.exceeded === 'wall' && run.cpuMs !== null && run.cpuMs < run.wallMs / 2)
    return problem.interactor
      ? undefined
      : 'It was waiting, and not computing. Does it sleep, or wait for more input than the case has?';
  if (verdict === 'TLE' && program.standsInFor === 'pypy')
    return 'The judge runs it on PyPy, which is often several times faster. Install pypy3, and Reef will use that too.';
  if (verdict === 'TLE' && language?.name === 'python' && (await hasPyPy()))
    return 'PyPy is installed, and is often several times faster: give the file the extension .pypy to try it.';
  if (
    run?.ending.kind === 'signal' &&
    run.ending.signal === 'SIGSEGV' &&
    !debug &&
    /^c(pp)?$/.test(language?.kind ?? '')
  )
    return '--debug shows the line.';
  const absent = verdict === 'RE' && absentFileIn(String(run?.stderr));
  if (absent && /\.(txt|in)$/.test(absent))
    return `It opens ${absent}, which most judges do not supply. If this judge does, set "inputFile" in problem.json.`;
  if (verdict === 'WA' && !printedNothing)
    return (comparing && relaxationHint(comparing)) ?? (tokens && numbersHint(tokens.expected, tokens.actual));
  if (!printedNothing || language === undefined || problem.settings.function) return undefined;
  const source = await readSource(dependencies[0]);
  if (verdict === 'WA' || /Main method not found|find or load main class/.test(String(run?.stderr))) {
    const file = WRITES_A_FILE.exec(source)
      ?.slice(1)
      .find((name) => name && !name.startsWith('/dev/'));
    if (file !== undefined && file !== problem.settings.outputFile)
      return `It printed nothing, and the source writes to ${file}. If the judge reads that file, set "outputFile" in problem.json.`;
    return functionHint(source);
  }
  return undefined;
}

export function functionHint(source: string): string | undefined {
  if (!DEFINES_SOLUTION.test(source) || /\bmain\s*\(/.test(source)) return undefined;
  const name = /\bsolution\b/.test(source) ? 'solution' : 'NAME';
  return `It defines a function, and nothing calls it. Pass --function ${name}, or set "function" in problem.json.`;
}

/** The same, only where it is sure: a script may define `solution`, call it, and rightly print nothing. */
export function uncalledFunctionHint(source: string): string | undefined {
  return source.match(/\b[sS]olution\b/g)?.length === 1 ? functionHint(source) : undefined;
}

function relaxationHint({ rules, accepts }: Comparing): string | undefined {
  const [word, difference] = DIFFERENCES.find(([candidate]) => accepts(relaxed(rules, [candidate]))) ?? [];
  if (word === undefined) return undefined;
  const [[field, value]] = Object.entries(RELAXATIONS[word]);
  const name = nameOfComparison(relaxed(rules, [word]));
  const flag = name ? `use --compare ${name}, or ` : '';
  return `Only ${difference} differs. If the problem allows that, ${flag}set "${field}": ${JSON.stringify(value)} in the "compare" rules of problem.json.`;
}

function numbersHint(expected: string, actual: string): string | undefined {
  if ([expected, actual].some((token) => Number.isNaN(Number(token)))) return undefined;
  if (withinTolerance(expected, actual)) return 'These are the same number, written in another form.';
  if (!/[.e]/i.test(expected))
    return /e/i.test(actual) ? 'A whole number was printed in floating-point form.' : undefined;
  const tolerance = ['1e-9', '1e-6', '1e-4'].find((bound) =>
    withinTolerance(expected, actual, Number(bound), Number(bound)),
  );
  return (
    tolerance &&
    `They are within ${tolerance} of each other. If the problem allows that, use --compare float:${tolerance}.`
  );
}
