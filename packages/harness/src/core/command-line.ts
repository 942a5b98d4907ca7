/** A reef command that can be pasted into a shell, spelled the way that this one was started. */
export function reefCommand(...args: string[]): string {
  return [process.env.REEF_COMMAND ?? 'reef', ...args.map(quote)].join(' ');
}

function quote(word: string): string {
  if (/^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word)) return word;
  return process.platform === 'win32' ? `"${word.replaceAll('"', '""')}"` : `'${word.replaceAll("'", "'\\''")}'`;
}
