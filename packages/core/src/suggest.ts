import leven from 'leven';

/** The sentence that follows "no such thing": the nearest name if one is near, else the choices. Starts with a space. */
export function suggestion(typed: string, names: readonly string[]): string {
  if (names.length === 0) return '';
  const [nearest] = names
    .map((name) => ({ name, edits: leven(typed.toLowerCase(), name.toLowerCase()) }))
    .sort((a, b) => a.edits - b.edits);
  const near =
    nearest.edits <= Math.min(2, typed.length / 2) ? nearest.name : names.find((name) => name.startsWith(typed));
  if (near !== undefined) return ` Did you mean "${near}"?`;
  return ` Choose from: ${names.slice(0, 12).join(', ')}${names.length > 12 ? ', ...' : '.'}`;
}
