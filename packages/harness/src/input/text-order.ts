/** The order that shrinking goes down: fewer tokens, then fewer characters, then alphabetical. It cannot go on forever. */
export function isSmaller(a: string, b: string): boolean {
  const difference = countTokens(a) - countTokens(b) || a.length - b.length;
  return difference === 0 ? a < b : difference < 0;
}

export function countTokens(text: string): number {
  let count = 0;
  for (let at = 0; at < text.length; at++) {
    if (text.charCodeAt(at) > 32 && !(text.charCodeAt(at - 1) > 32)) count++;
  }
  return count;
}
