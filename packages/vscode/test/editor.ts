// Runs the packed extension in code-server, and drives that with Chromium. The tests and the benchmark share this.
import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { type AddressInfo, createServer } from 'node:net';
import { delimiter, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Page } from 'playwright-core';

const PATIENCE_MS = 60_000;
const QUIET_SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'editor.autoClosingBrackets': 'never',
  'editor.quickSuggestions': { other: false },
  'files.autoSave': 'off',
  'files.hotExit': 'off',
  'git.enabled': false,
  'workbench.reduceMotion': 'on',
  'typescript.tsserver.useSyntaxServer': 'never',
  'window.autoDetectColorScheme': true,
  'workbench.preferredLightColorTheme': 'Light Modern',
  'workbench.preferredDarkColorTheme': 'Dark Modern',
};

export interface EditorOptions {
  /** An empty folder for the editor's own files. */
  home: string;
  env?: NodeJS.ProcessEnv;
  settings?: object;
  chromium: string;
  /** Whether the editor asks before it trusts a folder. */
  asksForTrust?: boolean;
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export class Editor {
  readonly server: ChildProcess;
  private readonly browser: Browser;
  private readonly address: string;

  static async start({ home, env = process.env, settings, chromium, asksForTrust }: EditorOptions): Promise<Editor> {
    // code-server takes the first Node on PATH, and needs the newer one that lies beside it.
    const bin = env.PATH?.split(delimiter).find((folder) => existsSync(join(folder, 'code-server')));
    if (bin === undefined) throw new Error('code-server is not on PATH. conda-forge has it.');
    const own = { env: { ...env, PATH: bin + delimiter + env.PATH, EXTENSIONS_GALLERY: '{}' } };
    const folders = [
      '--user-data-dir',
      home,
      '--extensions-dir',
      join(home, 'extensions'),
      '--config',
      join(home, 'config.yaml'),
    ];
    mkdirSync(join(home, 'User'), { recursive: true });
    writeFileSync(join(home, 'User/settings.json'), JSON.stringify({ ...QUIET_SETTINGS, ...settings }));
    execFileSync('code-server', [...folders, '--install-extension', resolve('dist/reef.vsix')], own);
    const host = `127.0.0.1:${await freePort()}`;
    const flags = ['--bind-addr', host, '--auth', 'none', '--disable-telemetry', '--disable-update-check'];
    const trust = asksForTrust ? [] : ['--disable-workspace-trust'];
    const server = spawn('code-server', [...folders, ...flags, ...trust], { ...own, stdio: 'ignore', detached: true });
    const playwright: typeof import('playwright-core') = createRequire(resolve('packages/vscode/package.json'))(
      'playwright-core',
    );
    // The browser can reach no address but the editor's.
    const args = ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];
    const editor = new Editor(
      server,
      await playwright.chromium.launch({ executablePath: chromium, args }),
      `http://${host}`,
    );
    for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(100))
      if (await fetch(`${editor.address}/healthz`).catch(() => undefined)) return editor;
    await editor.close();
    throw new Error('code-server did not start.');
  }

  private constructor(server: ChildProcess, browser: Browser, address: string) {
    this.server = server;
    this.browser = browser;
    this.address = address;
  }

  async open(folder: string): Promise<Window> {
    const permissions = ['clipboard-read', 'clipboard-write'];
    const page = await this.browser.newPage({ viewport: { width: 1400, height: 800 }, permissions });
    page.setDefaultTimeout(PATIENCE_MS);
    await page.goto(`${this.address}/?folder=${encodeURIComponent(folder)}`);
    await page.locator('.explorer-folders-view .monaco-list-row').first().waitFor();
    return new Window(page);
  }

  /** Ends the server with its process group. */
  async close(): Promise<void> {
    await this.browser.close();
    if (this.server.exitCode === null) process.kill(-(this.server.pid as number), 'SIGKILL');
  }
}

/** One window, used with the keyboard and the mouse alone. */
export class Window {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  /** Runs a command from the palette. That lists only what exists when it opens, so it is opened until the command is there. */
  async command(title: string): Promise<void> {
    for (const end = Date.now() + PATIENCE_MS; ; await this.page.keyboard.press('Escape')) {
      try {
        await this.page.keyboard.press('F1');
        return await this.choose(title, `>${title}`, 3000);
      } catch (error) {
        if (Date.now() > end) throw error;
      }
    }
  }

  /** Clicks a row of the list that is open, after typing `typed`. */
  async choose(label: string, typed = label, timeout = PATIENCE_MS): Promise<void> {
    await this.page.locator('.quick-input-box input').fill(typed, { timeout });
    await this.page.locator('.quick-input-list .monaco-list-row', { hasText: label }).first().click({ timeout });
  }

  async openFile(route: string): Promise<void> {
    const name = route.split('/').at(-1) as string;
    await this.page.keyboard.press('F1');
    await this.choose(name, route);
    await this.page.locator(`.editor-group-container.active .monaco-editor.focused[data-uri$="${name}"]`).waitFor();
  }

  /** Replaces the text of the editor that has the focus, and does not save it. */
  async paste(text: string): Promise<void> {
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.page.keyboard.press('Control+A');
    await this.page.keyboard.press('Control+V');
    await this.page.locator('.editor-group-container.active .tab.active.dirty').waitFor();
  }

  status(text: string | RegExp) {
    return this.page.locator('.statusbar-item', { hasText: text });
  }

  notification(text: string | RegExp) {
    return this.page.locator('.notification-list-item', { hasText: text }).first();
  }

  testItem(text: string | RegExp) {
    return this.page.locator('.test-explorer .monaco-list-row', { hasText: text }).first();
  }

  /** Closes the editors and the notifications. */
  async tidy(): Promise<void> {
    await this.command('View: Close All Editor Groups');
    await this.command('Notifications: Clear All Notifications');
  }
}
