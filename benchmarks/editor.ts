// How soon the packed extension answers, in code-server. Run "npm run extension" first.

import { execFileSync } from 'node:child_process';
import { readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { Editor, type Window } from '../packages/vscode/test/editor.ts';
import { headersReady, median, report, scratch } from './rig.ts';

const PROBLEMS = 500;
const ROUNDS = 15;
const SOLVER = '#include <cstdio>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }';
const casesAt = (stem: string) =>
  [1, 2, 3].flatMap((n) => [[`${stem}${n}.in`, `${n} 1\n`] as const, [`${stem}${n}.out`, `${n + 1}\n`] as const]);

/** The page's own clock, from the next key or click until an element has the text. */
function timeUntil({ page }: Window, selector: string, text: string): Promise<number> {
  return page.evaluate(
    ([wanted, words]) =>
      new Promise<number>((resolve) => {
        let [began, wasAbsent] = [0, false];
        const begin = ({ timeStamp }: Event) => {
          began = timeStamp;
        };
        for (const type of ['keydown', 'click']) addEventListener(type, begin, true);
        const look = () => {
          const isThere = [...document.querySelectorAll(wanted)].some(({ textContent }) =>
            textContent?.includes(words),
          );
          wasAbsent ||= !isThere;
          if (!isThere || !wasAbsent) return;
          observer.disconnect();
          resolve(performance.now() - began);
        };
        const observer = new MutationObserver(look);
        observer.observe(document.body, { subtree: true, childList: true, characterData: true });
      }),
    [selector, text],
  );
}

const chromium = process.env.CHROMIUM ?? String(execFileSync('which', ['chromium'])).trim();
const editor = await Editor.start({ home: scratch(), chromium });
try {
  const loose = await editor.open(scratch([['a.cpp', SOLVER], ...casesAt('a')]));
  await loose.openFile('a.cpp');
  await loose.command('Reef: Run the cases');
  await loose.status('AC 3/3').waitFor();
  headersReady();
  const samples: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    await loose.page.waitForTimeout(1500);
    const timing = timeUntil(loose, '.statusbar-item', 'AC 3/3');
    await loose.page.keyboard.press('Control+Alt+J');
    samples.push(await timing);
  }
  report(
    `The verdict of 3 cases appears ${median(samples).toFixed(0)} ms after the key; target 200`,
    median(samples) <= 200,
  );
  await loose.page.close();

  const problems = Array.from({ length: PROBLEMS }, (_, at) => `problems/${1000 + at}`).flatMap((home) => [
    [`${home}/solvers/reference.cpp`, SOLVER] as const,
    ...casesAt(`${home}/cases/`),
  ]);
  const waiting = scratch(problems);
  const root = scratch([
    ['reef.config.json', '{}'],
    ['problems/first/solvers/reference.cpp', SOLVER],
  ]);
  const large = await editor.open(root);
  await large.command('Testing: Focus on Test Explorer View');
  await large.testItem('first').waitFor();
  // The editor's own start takes seconds, so the problems arrive in a window that is ready and watches its folder.
  await large.page.waitForTimeout(5000);
  const movedAt = performance.now();
  for (const name of readdirSync(join(waiting, 'problems')))
    renameSync(join(waiting, 'problems', name), join(root, 'problems', name));
  await large.testItem('1000').waitFor();
  const listMs = performance.now() - movedAt;
  report(
    `${PROBLEMS} problems are listed ${listMs.toFixed(0)} ms after they arrive in the workspace; target 2000`,
    listMs <= 2000,
  );
} finally {
  await editor.close();
}
