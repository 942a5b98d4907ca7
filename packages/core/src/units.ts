export function formatMs(ms: number | null): string {
  if (ms === null) return 'n/a';
  if (ms >= 1000) return `${(ms / 1000).toFixed(2)} s`;
  return `${ms.toFixed(ms < 10 ? 1 : 0)} ms`;
}

/** Three significant digits, from nanoseconds up. */
export function formatShortMs(ms: number): string {
  const [unit, perMs] = ms < 1e-3 ? ['ns', 1e6] : ms < 1 ? ['µs', 1e3] : ms < 1000 ? ['ms', 1] : ['s', 1e-3];
  return `${Number((ms * perMs).toPrecision(3))} ${unit}`;
}

export function formatBytes(bytes: number | null): string {
  if (bytes === null) return 'n/a';
  const mb = bytes / 2 ** 20;
  return `${mb.toFixed(mb < 10 ? 1 : 0)} MB`;
}

/** For whole numbers. toLocaleString takes 15 ms to load its data. */
export function withCommas(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function counted(count: number, noun: string): string {
  return `${withCommas(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function formatRatio(ratio: number): string {
  return ratio >= 1000 ? ratio.toFixed(0) : ratio.toPrecision(3);
}

export function formatInterval({ ratioLow, ratioHigh }: { ratioLow: number; ratioHigh: number }): string {
  return `${formatRatio(ratioLow)} to ${formatRatio(ratioHigh)}`;
}
