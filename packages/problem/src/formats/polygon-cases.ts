import { join } from 'node:path';
import { FileError } from '@reef/core/errors';
import { stemOf } from '@reef/core/paths';
import type { XmlElement } from '@rgrove/parse-xml';
import type { CaseSpec } from '../case-spec.ts';
import { safeFileName } from '../names.ts';
import type { PlanEntry, ProblemSettings } from '../settings.ts';
import type { ForeignFolder } from './foreign-folder.ts';
import { elementsAt, textAt } from './polygon-xml.ts';

/** A test is a file of the package or, where that is absent, an entry of a plan. */
export interface PolygonTest {
  name: string;
  group?: string;
  points: number;
  inputPath?: string;
  planned?: PlanEntry;
  answer: CaseSpec['answer'];
}

export function testsOf(source: ForeignFolder, folder: string, testset: XmlElement): PolygonTest[] {
  const tests = elementsAt(testset, 'tests/test');
  return tests.map(({ attributes: { cmd, group, points, sample, 'from-file': written } }, at) => {
    const [inputPath, answerPath] = ['input', 'answer'].map((role) =>
      join(folder, numbered(textAt(testset, `${role}-path-pattern`) ?? '', at + 1)),
    );
    const name = `${sample === 'true' ? 'sample-' : ''}${String(at + 1).padStart(2, '0')}`;
    const test = { name, group, points: Number(points) || 0 };
    if (source.has(inputPath))
      return {
        ...test,
        inputPath,
        answer: source.has(answerPath) ? { kind: 'file', path: answerPath } : { kind: 'reference' },
      };
    if (cmd === undefined || written !== undefined)
      throw new FileError(
        inputPath,
        (file) => `${file} is missing, and Reef cannot make it. Use Polygon's full package.`,
      );
    const [program, ...args] = wordsOfCommand(cmd);
    return { ...test, planned: { name, generator: safeFileName(program), args }, answer: { kind: 'reference' } };
  });
}

/** The name that it also has after an import. */
export function generatorNameOf(fileName: string): string {
  return stemOf(safeFileName(fileName));
}

export function wordsOfCommand(command: string): string[] {
  return (command.match(/(?:"[^"]*"|[^\s"])+/g) ?? []).map((word) => word.replaceAll('"', ''));
}

function numbered(pattern: string, number: number): string {
  return pattern.replace(/%(\d*)d/, (_, width) => String(number).padStart(Number(width), '0'));
}

/** Nothing if the tests have no points, and `'by test'` if they have points that groups cannot give. */
export function groupsOfTests(testset: XmlElement, tests: PolygonTest[]): ProblemSettings['groups'] | 'by test' {
  const declared = elementsAt(testset, 'groups/group');
  const names = [...new Set(tests.flatMap(({ group }) => group ?? []))];
  let isByTest = tests.some(({ group }) => group === undefined);
  const groups = names.map((name) => {
    const own = tests.filter(({ group }) => group === name);
    const element = declared.find(({ attributes }) => attributes.name === name);
    const points = Number(element?.attributes.points) || own.reduce((sum, test) => sum + test.points, 0);
    const isShared = element?.attributes['points-policy'] !== 'complete-group' && points > 0 && own.length > 1;
    if (isShared && own.some((test) => test.points !== own[0].points)) isByTest = true;
    const needs = element
      ? elementsAt(element, 'dependencies/dependency').map(({ attributes }) => attributes.group)
      : [];
    return {
      name,
      points,
      cases: own.map((test) => test.name),
      needs: needs.filter((need) => names.includes(need)),
      scoring: isShared ? ('sum' as const) : undefined,
    };
  });
  if (![...groups, ...tests].some(({ points }) => points > 0)) return undefined;
  return isByTest ? 'by test' : groups;
}
