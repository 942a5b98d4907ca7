import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { CHECKOUT, folder, ONE_CASE, PATIENT, read, testWith, toolPath } from '@reef/test-support';
import { chromium, firefox } from 'playwright-core';
import { afterAll, expect } from 'vitest';
import { reef } from './command.ts';

// playwright-core stays at 1.64, because later versions send a command that Firefox ESR does not have.
const isFirefox = process.env.REEF_BROWSER === 'firefox';
const test = testWith(isFirefox ? 'firefox' : 'chromium');
const launch = () =>
  isFirefox
    ? firefox.launch({
        channel: 'moz-firefox',
        executablePath: toolPath('firefox'),
        firefoxUserPrefs: { 'ui.systemUsesDarkTheme': 1, 'dom.events.testing.asyncClipboard': true },
      })
    : chromium.launch({ executablePath: toolPath('chromium'), args: ['--disable-gpu', '--disable-quic'] });
const HOSTILE = '</script><img src=x onerror="document.title=1"><!--';
const PHONE = { viewport: { width: 360, height: 700 }, colorScheme: 'dark' };
let browser;
afterAll(async () => (await browser)?.close());

/** `faults` gathers script errors, breaches of the page's policy, and any request but the page's own. */
async function open(cwd, args, options = {}) {
  const path = join(folder(), 'page.html');
  await reef(cwd, [...args, '--html', path]);
  browser ??= launch();
  const page = await (await browser).newPage(options);
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('request', (request) => request.url().endsWith('page.html') || faults.push(request.url()));
  await page.goto(pathToFileURL(path).href);
  return { page, faults };
}

const overflows = (page) => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);

function results(problems, cases) {
  const cell = (problem, at) => ({
    problem: `p${problem}`,
    solver: 'a',
    case: `c${at}`,
    verdict: 'AC',
    cpuMs: 5,
    wallMs: 6,
    peakRssBytes: 1e7,
  });
  const cells = Array.from({ length: problems * cases }, (_, at) => cell(Math.floor(at / cases), at % cases));
  Object.assign(cells.at(-1), {
    case: HOSTILE,
    verdict: 'WA',
    detail: { message: HOSTILE, input: 'the input', actual: { line: 1, mark: 1, lines: [HOSTILE] } },
  });
  const row = (_, at) => ({
    problem: `p${at}`,
    solver: 'a',
    file: null,
    timeLimitMs: 100,
    memoryLimitMb: 64,
    expectedRejections: [],
    mustBeRejected: false,
    caseCount: cases,
  });
  const comparisons = [
    {
      problem: HOSTILE,
      workload: 'w',
      solver: 'a',
      baseline: 'b',
      ratio: 0.5,
      ratioLow: 0.4,
      ratioHigh: 0.6,
      change: 'faster',
    },
  ];
  const growth = [
    {
      problem: 'p0',
      solver: 'a',
      kind: 'warm',
      generator: 'g',
      points: [1, 2, 4].map((size) => ({ size, ms: size })),
      exponent: 1,
      limitShare: 0.1,
    },
  ];
  return folder({
    't.json': { version: 1, ok: false, results: cells, solvers: Array.from({ length: problems }, row) },
    'b.json': { version: 1, ok: true, comparisons, growth },
  });
}

test('the report puts failures first, opens a cell by keyboard, keeps text as text and draws its charts', async () => {
  const { page, faults } = await open(results(3, 4), ['report', 't.json', 'b.json'], PHONE);
  expect(await page.locator('.row h3').allTextContents()).toEqual(['✗ p2 a', '✓ p0 a', '✓ p1 a']);
  for (const key of ['Tab', 'Tab', 'Tab', 'ArrowRight', 'ArrowLeft', 'Enter']) await page.keyboard.press(key);
  expect(await page.locator('dialog pre').allTextContents()).toEqual([`> 1 | ${HOSTILE}\n`, 'the input']);
  await page.keyboard.press('Escape');
  expect(await page.evaluate(() => document.activeElement.textContent)).toBe('WA');
  const inked = () =>
    [...document.querySelectorAll('canvas')].map((canvas) =>
      canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean),
    );
  expect(await page.evaluate(inked)).toEqual([true, true, true, true]);
  expect([faults, await page.locator('img').count(), await overflows(page)]).toEqual([[], 0, false]);
  expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe('rgb(18, 22, 28)');
});

test('of 10,000 cells only some are drawn, and the filters reach any', async () => {
  const { page } = await open(results(100, 100), ['report', 't.json']);
  expect(await page.locator('.cell').count()).toBeLessThan(3000);
  await page.getByLabel('Filter').fill('p77 c98');
  expect(await page.getByRole('status').textContent()).toBe('1 cell in 1 row');
  await page.getByLabel('Filter').fill('');
  await page.getByLabel('Verdict').selectOption('Unexpected');
  expect(await page.locator('.cell').allTextContents()).toEqual(['WA']);
});

test('the replay opens at the first difference, and steps, slides and plays', async () => {
  const { page, faults } = await open(
    CHECKOUT,
    ['replay', '21609', '--solver', 'reference', '--solver', 'wrong-black-falls', '--case', 'black-stays-up'],
    PHONE,
  );
  const label = () => page.locator('h2').textContent();
  expect([await label(), await page.locator('.differs').count()]).toEqual([
    '4/11 round 1: gravity ≠ differs in 2 cells, first at row 1, column 2',
    4,
  ]);
  await page.keyboard.press('ArrowLeft');
  expect([await label(), await page.locator('.differs').count()]).toEqual(['3/11 round 1: remove', 0]);
  await page.getByRole('slider').fill('9');
  await page.getByRole('button', { name: 'Play' }).click();
  await expect.poll(label, PATIENT).toMatch(/^11\/11/);
  await page.getByRole('button', { name: 'Go to first difference' }).click();
  expect([await label(), faults, await overflows(page)]).toEqual([
    '4/11 round 1: gravity ≠ differs in 2 cells, first at row 1, column 2',
    [],
    false,
  ]);
});

test('a replay of 1,000 wide frames draws one at a time, as text', async () => {
  const solver = `for (let i = 0; i < 1000; i++) console.error('#frame ' + ${JSON.stringify(HOSTILE)} + i + '\\n' + '<img> '.repeat(30));`;
  const { page, faults } = await open(folder({ ...ONE_CASE, 'solvers/a.js': solver }), ['replay'], PHONE);
  await page.keyboard.press('End');
  expect([await page.locator('h2').textContent(), await page.locator('td').allTextContents()]).toEqual([
    `1000/1000 ${HOSTILE}999`,
    Array(30).fill('<img>'),
  ]);
  expect([faults, await overflows(page)]).toEqual([[], false]);
});

const benchOf = (count, extra = {}) => {
  const where = (at) => ({
    problem: at === 0 ? '1000' : '10001',
    workload: `a workload with quite a long name, number ${at}`,
    solver: 'fast',
  });
  const rows = Array.from({ length: count }, (_, at) => where(at));
  const ratio = { baseline: 'plain', ratio: 0.0721, ratioLow: 0.07, ratioHigh: 0.08, change: 'faster' };
  return {
    version: 1,
    ok: true,
    comparisons: rows.map((row) => ({ ...row, ...ratio })),
    measurements: rows.map((row) => ({ ...row, kind: 'warm', medianMs: 2, margin: 0.01, samples: [] })),
    ...extra,
  };
};
const cellOf = (problem, extra = {}) => ({
  problem,
  solver: 'a',
  case: 'c',
  verdict: 'AC',
  cpuMs: 1,
  wallMs: 1,
  peakRssBytes: 1,
  ...extra,
});
const reportOf = (...documents) =>
  open(
    folder(Object.fromEntries(documents.map((one, at) => [`${at}.json`, one]))),
    ['report', ...documents.map((_, at) => `${at}.json`)],
    isFirefox ? {} : { permissions: ['clipboard-read', 'clipboard-write'] },
  );
const isInView = (locator) =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getClientRects()[0];
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });

test('the headline follows the exit code, benchmarks read as in the terminal, and the filter holds in every section', async () => {
  const slower = benchOf(1, { ok: false, against: 'main' });
  slower.comparisons[0].change = 'slower';
  const { page } = await reportOf(
    { version: 1, ok: true, results: [cellOf('1000'), cellOf('10001')] },
    benchOf(50),
    slower,
  );
  expect(await page.locator('.headline.bad').textContent()).toBe('Benchmarks failed: 1000 fast slower than at main.');
  expect(await page.locator('main').textContent()).toMatch(
    /number 49fast2 ms, ±1\.0%13\.9x faster[\s\S]*shows 40 of 51/,
  );
  await page.getByLabel('Filter').fill('1000');
  expect([await page.locator('.row').count(), await page.locator('tbody tr').count()]).toEqual([1, 2]);
  expect(await (await reportOf(benchOf(1, { comparisons: [] }))).page.locator('tbody').textContent()).toContain('2 ms');
});

test('a failing cell has its whole input, its path, a way to copy it, and a far difference in view', async () => {
  const [input, long] = ['1 2\n'.repeat(43), '1234 '.repeat(60)];
  const root = folder({ 'cases/1.in': input, 'cases/1.out': `${long}7`, 'solvers/a.js': `console.log('${long}8')` });
  const { page } = await reportOf(JSON.parse((await reef(root, ['test', '--json'])).stdout));
  await page.locator('.cell').click();
  expect([await page.locator('ins').allTextContents(), await isInView(page.locator('ins').last())]).toEqual([
    ['7', '8'],
    true,
  ]);
  expect(await page.locator('dialog').textContent()).toContain('cases/1.in');
  await page.getByRole('button', { name: 'Copy input' }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(input);
});

test('survivors are shown in the source, and a checked solution opens its counterexample', async () => {
  const mutants = [{ file: 'a.py', line: 2, change: HOSTILE, status: 'missed', input: '7\n' }];
  const strength = {
    version: 1,
    ok: false,
    problem: 'p',
    solver: 'a',
    file: 'a.py',
    source: 'one\ntwo\nthree',
    mutants,
    untried: 0,
    unsearched: 0,
    unreachedBounds: [],
    unrejected: [],
    saved: [],
    notes: [],
  };
  const counterexample = { input: '5 5\n', expected: '', actual: '', verdict: 'WA', message: 'off by one', file: null };
  const { page, faults } = await reportOf(strength, {
    version: 1,
    ok: false,
    solutions: [
      { file: 'x.py', problem: '1', outcome: 'differs', storedRuns: 0, runs: 1, distinctRuns: 1, counterexample },
    ],
  });
  expect(await page.locator('.source').textContent()).toContain(`2 | two\nmissed: ${HOSTILE} Input   3 | three`);
  await page.getByRole('button', { name: 'Show' }).click();
  expect([await page.locator('dialog pre').textContent(), faults]).toEqual(['5 5\n', []]);
});

/** A solver that draws 20 by 20 boards, whose last cell is `corner` from the second frame on. */
const drawing = (frames, corner, last = 1) =>
  `for (let i = 0; i < ${frames}; i++) console.error('#frame f' + i + '\\n' + ('1 '.repeat(20) + '\\n').repeat(19) + '1 '.repeat(19) + (i ? '${corner}' : 1) + '\\n#end'); console.log('1\\n'.repeat(8) + ${last});`;
const replayOf = (a, b, options) =>
  open(
    folder({ ...ONE_CASE, 'solvers/a.js': a, 'solvers/b.js': b }),
    ['replay', '--solver', 'a', '--solver', 'b'],
    options,
  );

test('on a phone, a far difference comes into view on both boards, which keep their size', async () => {
  const { page } = await replayOf(drawing(3, '12+13+14+15'), drawing(3, 2), { viewport: { width: 390, height: 800 } });
  await page.keyboard.press('Home');
  const width = async () => (await page.locator('.board').first().boundingBox()).width;
  const before = await width();
  await page
    .locator('.board-box')
    .first()
    .evaluate((box) => box.scrollTo(0, 0));
  await expect
    .poll(() =>
      page
        .locator('.board-box')
        .last()
        .evaluate((box) => box.scrollLeft),
    )
    .toBe(0);
  await page.getByRole('button', { name: 'Go to first difference' }).click();
  expect([await page.locator('h2').textContent(), await width()]).toEqual([
    '2/3 f1 ≠ differs in 1 cell, first at row 20, column 20',
    before,
  ]);
  for (const cell of await page.locator('.differs').all()) await expect.poll(() => isInView(cell)).toBe(true);
  expect(await page.locator('.board th').last().textContent()).toBe('20');
});

test('a late difference in the outputs is told, a stop can be jumped to, and the keys always work', async () => {
  const { page } = await replayOf(drawing(400, 1), drawing(399, 1, 2));
  const position = async () => Number.parseInt(await page.locator('h2').textContent(), 10);
  expect(await page.locator('.headline').textContent()).toContain(
    'the outputs differ, from line 9. b stops after frame 399',
  );
  await page.getByRole('button', { name: 'Go to where one stops' }).click();
  expect(await position()).toBe(400);
  await page.locator('.board-box').first().focus();
  for (const _ of 'ab') await page.keyboard.press('ArrowLeft');
  expect([await position(), await page.evaluate(() => document.activeElement.ariaLabel)]).toEqual([398, 'Board of a']);
  await page.evaluate(() =>
    document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'ㅇ', code: 'KeyD', bubbles: true })),
  );
  expect(await position()).toBe(400);
  await page.getByLabel('Speed').selectOption('300');
  await page.getByRole('slider').fill('9');
  await page.getByRole('button', { name: 'Previous' }).click();
  await page.keyboard.press('Space');
  await expect.poll(position, PATIENT).toBe(400);
});

const jsonOf = async (files, ...args) => JSON.parse((await reef(folder(files), [...args, '--json'])).stdout);
const dialogText = (page) => page.locator('dialog').textContent();
const copied = (page) => expect.poll(() => page.evaluate(() => navigator.clipboard.readText()));

test('a failing input is copied and downloaded exactly, and one that is too large is named', async () => {
  const inputs = { long: `${'12345 '.repeat(3000)}\n`, tab: 'a\tb \\t\n', vast: '1\n'.repeat(600_000) };
  const files = Object.entries(inputs).flatMap(([name, text]) => [
    [`${name}.in`, text],
    [`${name}.out`, '1 2 3\n'],
  ]);
  const { page, faults } = await reportOf(
    await jsonOf({ ...Object.fromEntries(files), 'a.js': "console.log('1 2')" }, 'test'),
  );
  for (const name of ['long', 'tab']) {
    await page.getByRole('button', { name: `${name}: WA` }).click();
    await page.getByRole('button', { name: 'Copy input' }).click();
    await copied(page).toBe(inputs[name]);
    // Firefox's driver reports no downloads.
    if (!isFirefox) {
      const [download] = await Promise.all([
        page.waitForEvent('download'),
        page.getByRole('button', { name: 'Download' }).click(),
      ]);
      expect([download.suggestedFilename(), read(await download.path())]).toEqual([`${name}.in`, inputs[name]]);
    }

    if (name === 'long' || isFirefox) await page.getByRole('button', { name: 'Close' }).click();
    else await page.evaluate(() => history.back());
    await page.locator('dialog').waitFor({ state: 'detached' });
  }
  await page.getByRole('button', { name: 'vast: WA' }).click();
  expect(await dialogText(page)).toMatch(/The whole input is in\s*vast\.inCopy path/);
  expect([await page.locator('mark').allTextContents(), await page.locator('ins').allTextContents(), faults]).toEqual([
    ['> 1 | 1 2 3\n', '> 1 | 1 2 (missing)\n'],
    ['3', '(missing)'],
    [],
  ]);
});

test("a check's notes are shown, its rows are found by their words, and Back keeps the filter true", async () => {
  const solution = (file, verdict, extra) => ({
    ...{
      file,
      problem: '1',
      outcome: verdict ? 'differs' : 'agrees',
      storedRuns: 0,
      runs: 1,
      distinctRuns: 1,
      ...extra,
    },
    counterexample: verdict && { input: '5\n', expected: '', actual: '', verdict, message: 'it was so', file: null },
  });
  const solutions = [
    solution('a.py', 'WA', { notes: ['It rests on one reference.'] }),
    solution('b.py', 'TLE'),
    solution('c-was.py', null),
  ];
  const { page } = await reportOf({ version: 1, ok: false, solutions });
  expect(await page.locator('.row').first().textContent()).toContain('It rests on one reference.');
  const rowsFor = async (words) => {
    if (words !== undefined) await page.getByLabel('Filter').fill(words);
    return page.locator('.row p.muted').allTextContents();
  };
  expect([await rowsFor('WA'), await rowsFor('wrong'), await rowsFor('too slow'), await rowsFor('MLE')]).toEqual([
    ['a.py'],
    ['a.py'],
    ['b.py'],
    [],
  ]);
  expect(await page.getByRole('status').textContent()).toBe('No result fits the filter.');
  // Firefox's driver loses a page that comes back from the history.
  if (isFirefox) return;
  await page.goto(pathToFileURL(join(folder({ 'page.html': 'Elsewhere' }), 'page.html')).href);
  await page.evaluate(() => setTimeout(() => history.back(), 100));
  await page.getByLabel('Filter').waitFor();
  await page.waitForTimeout(300);
  expect((await rowsFor()).length).toBe((await page.getByLabel('Filter').inputValue()) === '' ? 3 : 0);
});

test('a change is marked in its line, for a survivor and for a fix, and a search gives its commands', async () => {
  const files = {
    'a.js': "const n = +require('fs').readFileSync(0, 'utf8');\nconsole.log(n > 0 && n > 5 ? 1 : 0);",
    'brute.js': "console.log(+require('fs').readFileSync(0, 'utf8') >= 5 ? 1 : 0);",
    'gen.js': 'console.log(process.argv[2] % 30);',
  };
  const mutant = {
    file: 'a.py',
    line: 1,
    change: '> → >=',
    status: 'undecided',
    before: 'a > b > c',
    after: 'a > b >= c',
  };
  const lists = { unreachedBounds: [], unrejected: [], saved: [], notes: [] };
  const strength = {
    version: 1,
    ok: true,
    problem: 'p',
    solver: 'a',
    file: 'a.py',
    source: 'a > b > c',
    mutants: [mutant],
    untried: 0,
    unsearched: 0,
    ...lists,
  };
  const explained = await jsonOf(files, 'explain', 'a.js', '--seconds', '20', '--generator', 'gen');
  const { fixes: _, ...stress } = explained;
  const { page, faults } = await reportOf(strength, stress, explained);
  expect(await page.locator('.source ins').allTextContents()).toEqual(['>', '>=']);
  expect(await page.locator('main').textContent()).toMatch(
    /StressWA.*Rerun.*reef test.*The wrong line.*a\.js:2- .*With this change.*Undecided lines: 1\./s,
  );
  expect([await page.locator('.line ins').count(), faults]).toEqual([expect.toSatisfy((count) => count > 0), []]);
});

test('a compile error has no input box, and scores have a column for each group', async () => {
  const groups = ['a', 'b'].map((name, at) => ({ name, points: 30 + 40 * at, cases: [name] }));
  const files = {
    'problem.json': { groups },
    'a.in': '',
    'a.out': '1',
    'b.in': '',
    'b.out': '2',
    'one.js': 'console.log(1)',
    'bad.js': '(',
  };
  const { page } = await reportOf(await jsonOf(files, 'test'));
  expect(await page.locator('.data th, .data td').allTextContents()).toEqual([
    'Solver',
    'Score of 100',
    'a (30)',
    'b (70)',
    'one',
    '30',
    '30',
    '0',
    'bad',
    '0',
    '0',
    '0',
  ]);
  await page.getByRole('button', { name: 'a: CE' }).click();
  expect(await page.locator('dialog h3').allTextContents()).toEqual(['Rerun']);
});

test('on a phone, the benchmarks need no scrolling sideways, and a very noisy row says so', async () => {
  const bench = benchOf(1);
  bench.measurements[0].margin = 7.13;
  const { page } = await open(folder({ 'b.json': bench }), ['report', 'b.json'], PHONE);
  expect(await page.locator('td').nth(3).textContent()).toBe('2 ms, too noisy to tell');
  expect(await page.locator('.scroll').evaluate((box) => box.scrollWidth <= box.clientWidth)).toBe(true);
});

test("a replay's controls stay in view, its keys work after a choice of speed, and a long scent is whole", async () => {
  const { page } = await replayOf(drawing(3, '400:1000'), drawing(3, 2), { viewport: { width: 900, height: 500 } });
  await page.getByRole('button', { name: 'Go to first difference' }).click();
  for (const part of [page.getByRole('button', { name: 'Next' }), page.locator('.differs').first()])
    await expect.poll(() => isInView(part)).toBe(true);
  expect(
    await page
      .locator('.differs')
      .first()
      .evaluate((cell) => cell.scrollWidth <= cell.clientWidth),
  ).toBe(true);
  await page.getByLabel('Speed').focus();
  await page.getByLabel('Speed').selectOption('10');
  await page.keyboard.press('ArrowRight');
  expect([await page.locator('h2').textContent(), await page.getByLabel('Speed').inputValue()]).toEqual([
    expect.stringMatching(/^3\/3/),
    '10',
  ]);
});
