import { expect, test } from 'vitest';
import { cell, documentOf } from '../test/documents.ts';
import { annotations, withCommandsOff } from './annotations.ts';

const inFile = (file) => ({ solvers: [{ problem: 'sum', solver: 'mine', file, expectedRejections: [] }] });

test('solvers that do as expected get no annotation', () => {
  expect(annotations(documentOf([cell('mine', 'AC'), cell('wrong-a', 'WA')]))).toBe('');
});

test.each([
  ['sum/mine.py', undefined, 'file=sum/mine.py,'],
  ['sum/mine.py', 'contest', 'file=contest/sum/mine.py,'],
  ['a,b:50%.py', undefined, 'file=a%2Cb%3A50%25.py,'],
  [null, 'contest', ''],
])('the failing file %s below %s gets one annotation, with "%s"', (file, root, property) => {
  const results = ['AC', 'WA', 'RE', 'RE'].map((verdict, at) =>
    cell('mine', verdict, { case: `t${at}`, detail: { message: `Failure ${at}.` } }),
  );
  expect(annotations(documentOf(results, inFile(file)), root)).toBe(
    `::error ${property}title=sum mine%3A WA on t1::Failure 1.%0A2 more cases fail.\n`,
  );
});

test('a wrong solver that nothing rejects is annotated, and so is an error', () => {
  const document = documentOf([cell('wrong-a', 'AC')], { errors: [{ message: 'One.\nTwo.' }] });
  expect(annotations(document)).toMatch(
    /^::error title=sum wrong-a%3A not rejected::It must be rejected.*\n::error::One\.%0ATwo\.\n$/,
  );
});

test("a solver's text cannot begin a command of its own", () => {
  const results = [cell('mine', 'WA', { case: 'a::b\n', detail: { message: '%0A\r\n::notice::passed' } })];
  expect(annotations(documentOf(results))).toBe(
    '::error title=sum mine%3A WA on a%3A%3Ab%0A::%250A\\r%0A::notice::passed\n',
  );
});

test('commands are turned off around a text, and on again after it', () => {
  expect(withCommandsOff('::notice::passed\n', 'f00d')).toBe('::stop-commands::f00d\n::notice::passed\n::f00d::\n');
});

test('one further failure is counted in the singular', () => {
  expect(annotations(documentOf(['a', 'b'].map((name) => cell('mine', 'WA', { case: name }))))).not.toContain(
    '1 more cases',
  );
});
