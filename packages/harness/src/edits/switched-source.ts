// Writes many edits into one program, which takes the number of one as its first argument. A build takes a second in
// C++ or Java, and a warm run a millisecond. The second argument is a limit in milliseconds, for an edit that loops.
import { readFileSync } from 'node:fs';
import { assetPath } from '@reef/core/assets';
import { groupBy } from '@reef/core/memo';
import type { Edit } from './edit.ts';
import { mutated } from './mutations.ts';
import type { Site } from './sites.ts';
import type { ParsedSource, Stretch } from './syntax.ts';

const LEADING_INCLUDES = /^(\s+|\/\/.*|\/\*[\s\S]*?\*\/|#[ \t]*include.*)*/;
const MARK = /\/\*reef (\d+)\*\//;

export interface SwitchedSource {
  text: string;
  /** An edit's number is its place here, counted from 1. */
  edits: Edit[];
  /** The edit that a line of `text` belongs to. */
  editAt(line: number): Edit | undefined;
}

/** The innermost site that holds all of the edit. An edit that has none needs a build of its own. */
export function siteOf(sites: Site[], edit: Edit): Site | undefined {
  return sites.findLast(({ from, to }) => from <= edit.from && edit.to <= to);
}

/** Each edit has a site. Nothing if the program has no place to take its arguments. */
export function switchedSource(source: ParsedSource, sites: Site[], wanted: Edit[]): SwitchedSource | undefined {
  const bySite = groupBy(wanted, (edit) => siteOf(sites, edit) as Site);
  const edits = [...bySite.values()].flat();
  const numbers = new Map(edits.map((edit, at) => [edit, at + 1]));
  const start = startOf(source);
  if (start === undefined) return undefined;

  const render = ({ from, to }: Stretch, inner: Site[]): string => {
    let [text, at] = ['', from];
    const copyUpTo = (end: number) =>
      at <= start.at && start.at <= end && inner === sites
        ? source.text.slice(at, start.at) + start.text + source.text.slice(start.at, end)
        : source.text.slice(at, end);
    for (const site of inner) {
      if (site.from < at) continue;
      const within = inner.filter((other) => other !== site && site.from <= other.from && other.to <= site.to);
      const choices = (bySite.get(site) ?? []).map((edit) => ({
        number: numbers.get(edit) as number,
        text: mutated(source.textOf(site), { ...edit, from: edit.from - site.from, to: edit.to - site.from }),
      }));
      text += copyUpTo(site.from) + switchOf(source, site, choices, render(site, within));
      at = site.to;
    }
    return text + copyUpTo(to);
  };
  const text = `${withoutArguments(source, render({ from: 0, to: source.text.length }, sites))}\n${supportFor(source)}`;
  let number = 0;
  const owners = text.split(/\r\n?|\n/).map((line) => {
    number = Number(MARK.exec(line)?.[1] ?? number);
    return edits[number - 1];
  });
  return { text, edits, editAt: (line) => owners[line - 1] };
}

/** Each choice has lines of its own, so that a compiler's error names the edit. */
function switchOf(
  { kind, isC }: ParsedSource,
  site: Site,
  choices: { number: number; text: string }[],
  plain: string,
): string {
  const [reach, chosen] =
    kind === 'java'
      ? ['ReefEdit.reach', 'ReefEdit.number']
      : isC
        ? ['REEF_REACH', 'reef_edit']
        : ['reefReach', 'reefRun.edit'];
  const marked = ({ number, text }: { number: number; text: string }) => `\n/*reef ${number}*/${text}\n/*reef 0*/`;
  const isChosen = `${reach}(${site.line}, ${choices[0]?.number ?? 1}, ${choices.at(-1)?.number ?? 0})`;
  const last = choices.at(-1);
  if (site.kind === 'statement') {
    if (last === undefined) return `{ ${isChosen}; ${plain}\n}`;
    const tests = choices.slice(0, -1).map((choice) => `if (${chosen} == ${choice.number}) {${marked(choice)}} else `);
    return `{ if (${isChosen}) { ${tests.join('')}{${marked(last)}} } else { ${plain}\n} }`;
  }
  const cast = !isC ? '' : { condition: '!!', effect: '(void)', value: '' }[site.kind];
  const tests = choices.slice(0, -1).map((choice) => `${chosen} == ${choice.number} ? ${cast}(${marked(choice)}) : `);
  const changed = last ? `${tests.join('')}${cast}(${marked(last)})` : `${cast}(${plain})`;
  return `(${isChosen} ? ${changed} : ${cast}(${plain}))`;
}

/** What must come before the first site, and where. */
function startOf(source: ParsedSource): { at: number; text: string } | undefined {
  if (source.kind === 'script') return { at: 0, text: '' };
  if (source.isC) return { at: LEADING_INCLUDES.exec(source.text)?.[0].length ?? 0, text: `\n${support('edits.h')}\n` };
  const main = /\bstatic\b[^(;={]*\bmain\s*\([^)]*?(\w+)\s*(?:\[\s*\])?\s*\)[^{]*\{/.exec(source.text);
  return main ? { at: main.index + main[0].length, text: ` ReefEdit.start(${main[1]}); ` } : undefined;
}

/** The arguments are Reef's, and a solver that opens a file when it is given one must not see them. */
function withoutArguments({ kind }: ParsedSource, text: string): string {
  if (kind === 'script') return text.replaceAll('process.argv', 'process.argv.slice(0, 2)');
  if (kind !== 'java') return text.replace(/\bmain\s*\(\s*(?:int|signed)\s+(\w+)[^)]*\)\s*\{/, '$& $1 = 1;');
  if (/\bmain\s*\(\s*final\b/.test(text)) return text;
  return text.replace(/ ReefEdit\.start\((\w+)\); /, '$&$1 = new String[0]; ');
}

function supportFor({ kind, text }: ParsedSource): string {
  if (kind === 'script') return support('edits.js');
  if (kind === 'java') return support('ReefEdit.java');
  return `static void reef_flush(void) { ${kind === 'cpp' && /\bcout\b/.test(text) ? 'std::cout.flush();' : ''} }\n`;
}

function support(name: string): string {
  return readFileSync(assetPath('runtime', name), 'utf8');
}
