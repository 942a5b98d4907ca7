// Formats that Reef knows and does not read. As plain folders, their checkers would be judged as solvers, and their
// limits would be lost.
import { FileError } from '@reef/core/errors';

/** A folder is in a format if it has all of these names. */
const MARKS: [format: string, names: string[]][] = [
  ['a CMS task', ['task.yaml']],
  ['a DMOJ problem', ['init.yml']],
  ['a UOJ problem', ['problem.conf']],
  ['a Sinol package', ['config.yml', 'prog']],
  ['a Rime problem', ['PROBLEM', 'tests']],
  ['a Hydro problem', ['problem.yaml', 'testdata']],
  ['a TPS task', ['problem.json', 'solutions.json', 'subtasks.json']],
];

/** What a folder with these entries is, such as "a CMS task", if Reef does not read that. */
export function unreadFormatOf(names: string[]): string | undefined {
  const known = MARKS.find(([, marks]) => marks.every((mark) => names.includes(mark)))?.[0];
  const isOldDomjudge = names.includes('domjudge-problem.ini') && !names.includes('problem.yaml');
  return known ?? (isOldDomjudge ? 'a DOMjudge problem with no problem.yaml' : undefined);
}

export function unreadFormatError(folder: string, format: string): FileError {
  return new FileError(
    folder,
    (name) =>
      `${name} is ${format}, and Reef does not read that format. Make a problem with "reef new", and copy the cases and the programs there.`,
  );
}
