/** Puts 2 before 10. It uses no locale, so every machine orders cases, and so splits shards, alike. */
export function compareNaturally(a: string, b: string): number {
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    const aEnd = digitsEnd(a, i);
    const bEnd = digitsEnd(b, j);
    if (aEnd > i && bEnd > j) {
      while (i < aEnd - 1 && a[i] === '0') i++;
      while (j < bEnd - 1 && b[j] === '0') j++;
      if (aEnd - i !== bEnd - j) return aEnd - i - (bEnd - j);
      for (; i < aEnd; i++, j++) if (a[i] !== b[j]) return a[i] < b[j] ? -1 : 1;
    } else if (a[i] !== b[j]) {
      return a[i] < b[j] ? -1 : 1;
    } else {
      i++;
      j++;
    }
    if ((i === a.length) !== (j === b.length)) return i === a.length ? -1 : 1;
  }
  return a < b ? -1 : Number(a > b);
}

function digitsEnd(text: string, from: number): number {
  let end = from;
  while (end < text.length && text[end] >= '0' && text[end] <= '9') end++;
  return end;
}
