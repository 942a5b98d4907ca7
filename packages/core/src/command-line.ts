import type { Env } from './context.ts';

interface Caller {
  env: Env;
  standingFlags?: string[];
}

/** A reef command that can be pasted into a shell, spelled the way that this one was started. */
export function reefCommand({ env, standingFlags = [] }: Caller, ...args: string[]): string {
  return [env.REEF_COMMAND ?? 'reef', ...[...args, ...standingFlags].map((word) => quoteWord(word))].join(' ');
}

/** For sh or, on Windows, for PowerShell, where `@` and `,` are operators and curly quotes are quotes too. */
export function quoteWord(word: string, platform = process.platform): string {
  if (platform === 'win32')
    return /^[\p{L}\p{N}_:./\\-]+$/u.test(word) ? word : `'${word.replace(/['‘’‚‛]/g, '$&$&')}'`;
  return /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
