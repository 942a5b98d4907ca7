import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import {
  CHECKOUT,
  environment,
  folder,
  isRunning,
  read,
  toolPath,
  under,
  workspaceWith,
  write,
} from '@reef/test-support';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { Editor, freePort } from './editor.ts';

const PICTURES = join(CHECKOUT, '.reef/screenshots');
const KEY = 'Control+Alt+J';
const maximum = (start) => `#include <cstdio>
int main() {
  int n, x, best = ${start};
  scanf("%d", &n);
  for (int i = 0; i < n; i++) {
    scanf("%d", &x);
    if (x > best) best = x;
  }
  printf("%d\\n", best);
}
`;
const SUM = 'n = int(input())\ntotal = 0\nfor i in range(n):\n    total += i\nprint(total)\n';

const port = await freePort();
const collection = folder(
  under('testcase/boj/1000', {
    'metadata.yaml': 'title: A+B',
    'correct.py': 'print(sum(map(int, input().split())))',
    'generator.py': 'import random, sys\nrandom.seed(sys.argv[1])\nprint(random.randint(1, 9), random.randint(1, 9))',
  }),
);
const startEditor = (options = {}) =>
  Editor.start({
    home: folder(),
    env: environment({
      XDG_CONFIG_HOME: folder({ 'reef/reef.config.json': { languages: { go: { tool: 'no-such-go' } } } }),
    }),
    chromium: toolPath('chromium'),
    settings: { 'reef.port': port, 'reef.language': 'python', 'reef.collections': [collection] },
    ...options,
  });

let editor: Editor;
let window;
beforeAll(async () => {
  mkdirSync(PICTURES, { recursive: true });
  editor = await startEditor();
});
afterEach(async ({ task }) => {
  if (task.result.state === 'fail')
    await window?.page.screenshot({ path: join(PICTURES, `failed ${task.name.slice(0, 30)}.png`) });
});
afterAll(() => editor?.close());

const textOf = async (selector) =>
  (await window.page.locator(selector).allInnerTexts()).join('\n').replaceAll('\u00a0', ' ');
const button = (name) => window.page.getByRole('button', { name, exact: true }).first();

/** The processes below the editor's server whose command line has these words. */
function processesOf(words, { server } = editor) {
  const rows = execFileSync('ps', ['-eo', 'pid=,ppid=,args='], { encoding: 'utf8' })
    .split('\n')
    .map((line) => /(\d+)\s+(\d+) (.*)/.exec(line) ?? []);
  const family = new Set([String(server.pid)]);
  for (const parent of family) for (const [, pid, ppid] of rows) if (ppid === parent) family.add(pid);
  return rows
    .filter(([, pid, , args]) => family.has(pid) && args.includes(words))
    .map(([, pid, ppid]) => ({ pid: Number(pid), parent: Number(ppid) }));
}

async function pictures(name) {
  for (const colorScheme of ['dark', 'light']) {
    await window.page.emulateMedia({ colorScheme });
    await window.page.locator(`.monaco-workbench.${colorScheme === 'dark' ? 'vs-dark' : 'vs'}`).waitFor();
    await window.page.screenshot({ path: join(PICTURES, `${name}-${colorScheme}.png`), animations: 'disabled' });
  }
}

test('the package is under 15 MB', () => {
  expect(statSync(join(CHECKOUT, 'dist/reef.vsix')).size).toBeLessThan(15e6);
});

describe('with loose files and no configuration', () => {
  const root = folder({
    'a.cpp': maximum(0),
    'a1.in': '3\n1 5 2\n',
    'a1.out': '5\n',
    'a2.in': '2\n-4 -7\n',
    'a2.out': '-4\n',
    'sum/sum.py': SUM.replace('total += i', 'total += i % 7'),
    'sum/sum1.in': '3\n',
    'sum/sum1.out': '3\n',
    'sum/sum2.in': '5\n',
    'sum/sum2.out': '10\n',
    'boj/1000.py': 'a, b = map(int, input().split())\nprint(a + b if a != 7 else 0)\n',
    ...under('slow', {
      'slow.py': SUM,
      'slow1.in': '3000000\n',
      'slow1.out': '4499998500000\n',
      'quick.py': 'n = int(input())\nprint(n * (n - 1) // 2)',
    }),
    ...under('other', {
      'main.go': 'package main',
      'long.py': "print('[x](command:y)\\n' * 100000)",
      '1.in': '',
      '1.out': '1\n',
    }),
    ...under('sleep', {
      'sleep.py': 'import time\ntime.sleep(100)',
      'sleep/problem.json': { timeLimitMs: 50_000 },
      '1.in': '',
      '1.out': '',
    }),
  });
  beforeAll(async () => {
    window = await editor.open(root);
  });
  afterAll(() => window.page.close());

  test("a file's cases are listed and run with a key, and a failure opens as a diff beside its input", async () => {
    await window.openFile('a.cpp');
    await window.command('Testing: Focus on Test Explorer View');
    await window.testItem('a.cpp').waitFor();
    await window.page.keyboard.press(KEY);
    await window.status('a.cpp: WA 1/2').waitFor();
    await window.command('Testing: Focus on Test Explorer View');
    await window.testItem('a.cpp').locator('.monaco-tl-twistie').click();
    await window.testItem(/a1.*AC, .*ms, .*MB/).waitFor();
    await window.testItem(/a2.*WA/).hover();
    await window
      .testItem(/a2.*WA/)
      .getByRole('button', { name: 'Show a failure' })
      .click();
    await expect.poll(() => textOf('.editor-instance > .monaco-diff-editor .view-lines')).toMatch(/-4[\s\S]*0/);
    expect(await textOf('.monaco-editor[data-uri*="input"] .view-lines')).toContain('-4 -7');
    await pictures('failure');
  });

  test('unsaved edits are saved, and a compile error and a crash are marked on their lines', async () => {
    await window.tidy();
    await window.openFile('a.cpp');
    await window.paste(maximum('none'));
    await window.page.keyboard.press(KEY);
    await window.status('a.cpp: CE').waitFor();
    await window.command('View: Focus Problems');
    await expect.poll(() => textOf('.markers-panel')).toMatch(/none.*was not declared[\s\S]*Ln 3,/);
    await window.openFile('a.cpp');
    await window.paste(maximum(-9).replace('best = x;', '*(volatile int*)0 = x;'));
    await window.page.keyboard.press(KEY);
    await window.status('a.cpp: RE 0/2').waitFor();
    await window.command('View: Focus Problems');
    await expect.poll(() => textOf('.markers-panel')).toMatch(/null pointer[\s\S]*Ln 7,/);
  });

  test('a continuous run judges on every save, and one case can be run alone', async () => {
    await window.command('Test: Start Continuous Run');
    await window.openFile('a.cpp');
    await window.paste(maximum(-9));
    await window.page.keyboard.press('Control+S');
    await window.status('a.cpp: AC 2/2').waitFor();
    await window.command('Test: Stop Continuous Run');
    await window.command('Testing: Focus on Test Explorer View');
    await window.testItem('a1').hover();
    await window.testItem('a1').getByRole('button', { name: 'Run Test' }).click();
    await window.status('a.cpp: AC on only 1 of 2 cases').waitFor();
    await window.openFile('a.cpp');
    await window.paste(maximum(-99));
    await window.status('Changed since the last run').waitFor();
    await window.page.keyboard.press('Control+S');
  });

  test('a case is added by pasting, edited and deleted, as the files that the command uses', async () => {
    await window.tidy();
    await window.openFile('a.cpp');
    await window.command('Reef: Add a case');
    await window.notification('Paste the input').waitFor();
    await window.paste('1\n8\n');
    await window.page.locator('.monaco-editor[data-uri$="a-1.out"] .view-lines').click();
    await window.paste('9\n');
    await window.page.keyboard.press(KEY);
    await window.status('a.cpp: WA 2/3').waitFor();
    expect([read(root, 'cases/a-1.in'), read(root, 'cases/a-1.out')]).toEqual(['1\n8\n', '9\n']);
    await window.tidy();
    await window.command('Reef: Edit a case');
    await window.choose('a-1');
    await window.page.locator('.monaco-editor[data-uri$="a-1.out"] .view-lines').click();
    await window.paste('8\n');
    await window.page.keyboard.press(KEY);
    await window.status('a.cpp: AC 3/3').waitFor();
    await window.command('Reef: Delete a case');
    await window.choose('a-1');
    await button('Delete').click();
    await expect.poll(() => readdirSync(join(root, 'cases'))).toEqual([]);
    await window.status('Changed since the last run').waitFor();
    await window.command('Reef: Add a case');
    await window.page.locator('.monaco-editor[data-uri$="a-1.out"]').waitFor();
    await window.command('View: Close All Editor Groups');
    await expect.poll(() => readdirSync(join(root, 'cases'))).toEqual([]);
  });

  test('a taken port is reported, and a received problem opens as a new file with its samples', async () => {
    await window.tidy();
    const other = createServer().listen(port, '127.0.0.1');
    await once(other, 'listening');
    await window.command('Reef: Receive problems');
    await window.notification(`port ${port}: it is in use`).waitFor();
    await once(other.close(), 'close');
    await window.command('Reef: Receive problems');
    await window.status(`Receiving on port ${port}`).waitFor();
    const tests = [{ input: '8\n', output: 'YES\n' }];
    const task = {
      name: 'A. Melon',
      url: 'https://codeforces.com/contest/4/problem/A',
      timeLimit: 1000,
      memoryLimit: 64,
      tests,
    };
    await fetch(`http://127.0.0.1:${port}`, { method: 'POST', body: JSON.stringify(task) });
    await window.notification('Received 4A.py, with 1 new case').waitFor();
    await window.paste('print("YES")\n');
    await window.page.keyboard.press(KEY);
    await window.status('4A.py: AC 1/1').waitFor();
    write(root, { '4A/cases/added.in': '', '4A/cases/added.out': 'NO' });
    await window.status('Changed since the last run').waitFor();
    await window.status('Receiving').click();
    await window.status('Receiving').waitFor({ state: 'hidden' });
  });

  test('a search asks for a reference, can be cancelled, and makes a case of its counterexample', async () => {
    await window.tidy();
    await window.openFile('sum/sum.py');
    await window.command('Reef: Find a counterexample');
    await window.notification('has no reference').waitFor();
    write(root, { 'sum/brute.py': SUM.replace('total += i', 'total += i % 7') });
    await window.command('Reef: Find a counterexample');
    await window.notification('no difference yet').waitFor();
    await button('Cancel').click();
    await window.notification(/agrees|did not fail/).waitFor();
    write(root, { 'sum/brute.py': SUM, 'sum/gen.py': 'import sys\nprint(int(sys.argv[1]) % 40)' });
    await window.command('Reef: Find a counterexample');
    await window.notification(/gets WA on the case sum-stress-/).waitFor();
    expect(readdirSync(join(root, 'sum/cases'))).toHaveLength(2);
  });

  test("a collection's problem is searched too, and its counterexample becomes the file's own case", async () => {
    await window.tidy();
    await window.openFile('boj/1000.py');
    await window.command('Reef: Find a counterexample');
    await window.notification(/gets WA on the case 1000-stress-/).waitFor();
    expect(await window.status('1000.py: WA 0/1').count()).toBe(1);
  });

  test('Explain marks the wrong line, and its quick fix mends it', async () => {
    await window.tidy();
    write(root, { 'sum/sum.py': SUM.replace('range(n)', 'range(n - 1)') });
    await window.openFile('sum/sum.py');
    await window.command('Reef: Explain');
    await window.notification('Line 3 is marked').waitFor();
    await window.page.keyboard.press('Control+.');
    await window.page.locator('.action-widget', { hasText: 'Change the line to' }).waitFor();
    await pictures('explain');
    await window.page.keyboard.press('Enter');
    await window.page.locator('.tab.active.dirty').waitFor();
    await window.page.keyboard.press(KEY);
    await window.status('sum.py: AC 3/3').waitFor();
  });

  test('Profile shows shares beside the lines, and two solvers race in a page', async () => {
    await window.tidy();
    await window.openFile('slow/slow.py');
    await window.command('Reef: Profile');
    await window.notification('Reef took').waitFor();
    const shares = () =>
      window.page.evaluate(() =>
        [...document.querySelectorAll('.view-line span span')]
          .map((span) => getComputedStyle(span, '::after').content)
          .join(),
      );
    await expect.poll(shares).toMatch(/\d+%.of.the.time/);
    await pictures('profile');
    await window.command('Reef: Compare solvers');
    await window.page.frameLocator('iframe.webview').frameLocator('#active-frame').getByText('quick').first().waitFor();
    await pictures('compare');
  });

  test('the bundle is copied', async () => {
    await window.tidy();
    write(root, { 'a.cpp': `#include "low.h"\n${maximum('LOW')}`, 'low.h': '#define LOW -9\n' });
    await window.openFile('a.cpp');
    await window.command('Reef: Copy for submission');
    await window.notification('It passes 2 cases').waitFor();
    expect(await window.page.evaluate(() => navigator.clipboard.readText())).toMatch(/^#define LOW -9\n/);
  });

  test('a missing compiler says what to do, and a huge output is cut with a link to the whole', async () => {
    await window.tidy();
    await window.openFile('other/main.go');
    await window.page.keyboard.press(KEY);
    await window.notification('no-such-go was not found, so go cannot be judged. Install it').waitFor();
    await window.openFile('other/long.py');
    await window.page.keyboard.press(KEY);
    await window.status('long.py: WA').waitFor();
    await window.status('long.py: WA').click();
    const link = async () =>
      /file:\/\/(\S*reef-outputs\S*\.out)/.exec(
        await textOf('.editor-instance > .monaco-diff-editor .view-lines'),
      )?.[1];
    await expect.poll(link).toBeDefined();
    expect(statSync(await link()).size).toBe(1_500_001);
  });

  test.each(['engine', 'editor'])('a crash of the %s leaves no program running', async (which) => {
    await window.tidy();
    await window.openFile('sleep/sleep.py');
    await window.page.keyboard.press(KEY);
    await expect.poll(() => processesOf('launch.py')).toHaveLength(1);
    const [[solver], [engine]] = [processesOf('launch.py'), processesOf('editor-engine.js')];
    process.kill(which === 'engine' ? engine.pid : engine.parent, 'SIGKILL');
    await expect.poll(() => [solver.pid, engine.pid].filter(isRunning), { timeout: 10_000 }).toEqual([]);
    if (which === 'engine') await window.notification("Reef's engine has stopped").waitFor();
  });
});

test('a workspace lists its problems, solvers and cases, and a case is replayed in a page', async () => {
  const root = workspaceWith('21609');
  window = await editor.open(root);
  await window.command('Testing: Focus on Test Explorer View');
  await window.testItem('21609').waitFor();
  const twice = {
    'problem.json': {},
    'solvers/a.ts': 'console.log(2)',
    'solvers/wrong-b.ts': 'console.log(3)',
    'cases/1.in': '',
    'cases/1.out': '2',
  };
  // The editor misses what is written before its watcher has started.
  const addProblem = () => write(root, under('problems/twice', twice)) && window.testItem('twice').count();
  await expect.poll(addProblem, { interval: 1000 }).toBe(1);
  await window.testItem('twice').hover();
  await window.testItem('twice').getByRole('button', { name: 'Run Test' }).click();
  await window.status('2 of 2 solvers as expected').waitFor();
  await window.command('Test: Start Continuous Run');
  await window.openFile('twice/solvers/a.ts');
  for (const [answer, verdict, state] of [
    [4, 'WA', 'Failed'],
    [2, 'AC', 'Passed'],
  ]) {
    await window.paste(`console.log(${answer})`);
    await window.page.keyboard.press('Control+S');
    await window.status(`twice a: ${verdict}`).waitFor();
    await expect.poll(() => window.testItem('twice').getAttribute('aria-label')).toContain(state);
  }
  await window.command('Test: Stop Continuous Run');
  write(root, { 'problems/twice/problem.json': '{' });
  await expect
    .poll(
      async () => {
        await window.testItem('twice').hover();
        await window.testItem('twice').getByRole('button', { name: 'Run Test' }).click();
        return window.status('twice: not judged').count();
      },
      { interval: 1000 },
    )
    .toBe(1);
  await window.openFile('21609/solvers/wrong-clockwise.ts');
  await window.command('Reef: Replay a case');
  await window.choose('long-fall');
  await window.choose('Beside reference.ts');
  const page = window.page.frameLocator('iframe.webview').frameLocator('#active-frame');
  const slider = page.locator('input[type=range]');
  const before = Number(await slider.inputValue());
  await page.getByRole('button', { name: /next/i }).first().click();
  expect(Number(await slider.inputValue())).toBe(before + 1);
  await pictures('replay');
  await window.page.close();
});

test('nothing runs in a folder that is not trusted', async () => {
  const wary = await startEditor({ asksForTrust: true });
  try {
    const root = folder({ 'a.py': "open('ran', 'w')", '1.in': '', '1.out': '' });
    window = await wary.open(root);
    await window.page.getByRole('button', { name: /No, I don't trust/ }).click();
    await window.openFile('a.py');
    await window.page.keyboard.press(KEY);
    await window.page.keyboard.press('F1');
    await window.page.locator('.quick-input-box input').fill('>Reef: Run the cases');
    await window.page.locator('.quick-input-list .monaco-list-row').first().waitFor();
    expect(await textOf('.quick-input-list')).not.toContain('Reef: Run');
    expect([processesOf('editor-engine.js', wary), existsSync(join(root, '.reef'))]).toEqual([[], false]);
  } finally {
    await wary.close();
  }
});
