/** A title without its spaces, punctuation and letter case, which file names do not keep. */
export function bareTitle(title: string): string {
  return title
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** Whether one title is the other, or part of it. */
export function isSameTitle(...titles: [string, string]): boolean {
  const [a, b] = titles.map(bareTitle);
  return a.includes(b) || b.includes(a);
}
