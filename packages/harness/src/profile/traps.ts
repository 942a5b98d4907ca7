import type { ParsedKind } from '../edits/syntax.ts';

interface Trap {
  line: RegExp;
  /** What else the source must hold, or must not. */
  needs?: RegExp;
  unless?: RegExp;
  advice: string;
}

const C_TRAPS: Trap[] = [
  { line: /\bendl\b/, unless: /#define\s+endl\b/, advice: "endl flushes the output each time. Print '\\n' instead." },
  {
    line: /\bcin\s*>>|\bcout\s*<</,
    unless: /sync_with_stdio/,
    advice: 'Call ios::sync_with_stdio(false) and cin.tie(nullptr) at the start of main.',
  },
  {
    line: /\bcin\s*>>/,
    unless: /cin\s*\.\s*tie|->\s*tie/,
    advice: 'Each read flushes cout. Call cin.tie(nullptr) first.',
  },
  {
    line: /\.(erase|insert)\(\s*\w+\.begin\(\)\s*[,)]/,
    needs: /\b(vector|string)\b/,
    advice: 'Changing the front of a vector or a string moves all of its items. Use a deque, or an index.',
  },
  {
    line: /(?<![.>])\b(find|count)\(\s*\w+(\.begin\(\)|\s*,\s*\w+\s*\+)/,
    advice: 'This searches the whole range each time. Use a set, or sort once and use binary search.',
  },
  { line: /\b(for|while)\b.*\bstrlen\(/, advice: 'strlen reads the whole string each time. Keep its result.' },
];

const TRAPS: Record<ParsedKind, Trap[]> = {
  c: C_TRAPS,
  cpp: C_TRAPS,
  python: [
    {
      line: /\.pop\(0\)|\.insert\(0\s*,|\bdel\s+\w+\[0\]/,
      advice: 'If this is a list, changing its front moves all of its items. Use collections.deque.',
    },
    {
      line: /(?<![.\w])input\(\)/,
      needs: /\b(for|while)\b/,
      unless: /\binput\s*=|\bdef\s+input\b/,
      advice: 'input() is slow in a loop. Write input = sys.stdin.readline at the top.',
    },
    {
      line: /^\s*(if|elif|while|return)\b(?!.*\bfor\b).*\sin\s+\w|\.(index|count|remove)\(/,
      advice: 'If this searches a list, it reads the whole list each time. Use a set or a dict.',
    },
    { line: /\bdeepcopy\(/, advice: 'deepcopy is slow. Copy a grid with [row[:] for row in grid].' },
    {
      line: /^\s+print\(/,
      advice: "Many calls of print are slow. Collect the lines, and print '\\n'.join(lines) once.",
    },
  ],
  java: [
    {
      line: /\.next(Int|Long|Double)?\(\)/,
      needs: /\bnew\s+(java\.util\.)?Scanner\b/,
      advice: 'Scanner is slow. Read with BufferedReader and StringTokenizer.',
    },
    {
      line: /System\.out\.print/,
      advice: 'Many prints are slow. Collect the output in a StringBuilder, and print it once.',
    },
    {
      line: /\.(get|set)\(/,
      needs: /\bnew\s+(java\.util\.)?LinkedList\b/,
      advice: 'If this is a LinkedList, each access by index walks the list. Use an ArrayList.',
    },
    { line: /\.remove\(0\)/, advice: 'Removing the front of an ArrayList moves all of its items. Use an ArrayDeque.' },
    {
      line: /\.(contains|indexOf)\(/,
      needs: /\b(ArrayList|LinkedList)\b/,
      advice: 'If this searches a list, it reads the whole list each time. Use a HashSet or a HashMap.',
    },
    { line: /\+=.*"/, advice: 'Adding to a String copies all of it. Use a StringBuilder.' },
  ],
  script: [
    {
      line: /\.(shift|unshift)\(/,
      advice: "Changing the front of a long array moves all of its items. Keep the front's index.",
    },
    {
      line: /\.(includes|indexOf)\(/,
      advice: 'If this searches an array, it reads the whole array each time. Use a Set or a Map.',
    },
    {
      line: /console\.log\(/,
      advice: "Many calls of console.log are slow. Collect the lines, and print lines.join('\\n') once.",
    },
  ],
};

/** The remedy for a hot line, if it is a well-known trap. */
export function adviceFor(kind: ParsedKind, line: string, source: string): string | undefined {
  const code = line.replace(kind === 'python' ? /#.*/ : /\/\/.*/, '');
  return TRAPS[kind].find(
    (trap) => trap.line.test(code) && (trap.needs?.test(source) ?? true) && !trap.unless?.test(source),
  )?.advice;
}
