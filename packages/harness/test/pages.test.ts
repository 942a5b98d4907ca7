import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, expect } from 'vitest';
import { CHECKOUT, folder, ONE_CASE, PATIENT, reef, testWith, toolPath } from './reef.ts';

const test = testWith('chromium');
const HOSTILE = '</script><img src=x onerror="document.title=1"><!--';
const PHONE = { viewport: { width: 360, height: 700 }, colorScheme: 'dark' };
let browser;
afterAll(async () => (await browser)?.close());

/** `faults` gathers script errors, breaches of the page's policy, and any request but the page's own. */
async function open(cwd, args, options = {}) {
  const path = join(folder(), 'page.html');
  await reef(cwd, [...args, '--html', path]);
  browser ??= chromium.launch({ executablePath: toolPath('chromium'), args: ['--disable-gpu', '--disable-quic'] });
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
  expect([await label(), await page.locator('.differs').count()]).toEqual(['4/11 round 1: gravity ≠ differs', 4]);
  await page.keyboard.press('ArrowLeft');
  expect([await label(), await page.locator('.differs').count()]).toEqual(['3/11 round 1: remove', 0]);
  await page.getByRole('slider').fill('9');
  await page.getByRole('button', { name: 'Play' }).click();
  await expect.poll(label, PATIENT).toMatch(/^11\/11/);
  await page.getByRole('button', { name: 'Go to first difference' }).click();
  expect([await label(), faults, await overflows(page)]).toEqual(['4/11 round 1: gravity ≠ differs', [], false]);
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
