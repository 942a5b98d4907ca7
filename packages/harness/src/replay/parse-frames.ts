export interface Frame {
  label: string;
  rows: string[][];
  values: Record<string, string>;
}

/** The frames in a solver's standard error. Other text, outside any frame, is the solver's own business. */
export function parseFrames(text: string, maxFrames: number): { frames: Frame[]; capped: boolean } {
  const frames: Frame[] = [];
  let open: Frame | undefined;
  for (const [line] of text.matchAll(/[^\r\n]+/g)) {
    const [, keyword, rest = ''] = /^#(frame|value|end)(?:\s+(.*?))?\s*$/s.exec(line) ?? [];
    if (keyword === 'frame') {
      if (frames.length === maxFrames) return { frames, capped: true };
      open = { label: rest || 'frame', rows: [], values: Object.create(null) };
      frames.push(open);
    } else if (keyword === 'end') open = undefined;
    else if (open && keyword === 'value') {
      const [name, ...value] = rest.includes('=') ? rest.split('=') : rest.replace(/\s+/, '=').split('=');
      open.values[name.trim()] = value.join('=').trim();
    } else if (open && line.trim() !== '') open.rows.push(line.trim().split(/\s+/));
  }
  return { frames, capped: false };
}
