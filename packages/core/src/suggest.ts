/** The sentence that follows "no such thing": the nearest name if one is near, else the choices. Starts with a space. */
export function suggestion(typed: string, names: readonly string[]): string {
  if (names.length === 0) return '';
  const [nearest] = names
    .map((name) => ({ name, edits: editDistance(typed.toLowerCase(), name.toLowerCase()) }))
    .sort((a, b) => a.edits - b.edits);
  const near =
    nearest.edits <= Math.min(2, typed.length / 2) ? nearest.name : names.find((name) => name.startsWith(typed));
  if (near !== undefined) return ` Did you mean "${near}"?`;
  return ` Choose from: ${names.slice(0, 12).join(', ')}${names.length > 12 ? ', ...' : '.'}`;
}

function editDistance(a: string, b: string): number {
  let previous = Array.from({ length: b.length + 1 }, (_, length) => length);
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++) {
      row.push(Math.min(row[j] + 1, previous[j + 1] + 1, previous[j] + Number(a[i] !== b[j])));
    }
    previous = row;
  }
  return previous[b.length];
}
