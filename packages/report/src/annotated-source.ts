import { LEAST_SHOWN, type LineShare, type ProfileDocument } from '@reef/results/profile-document';

export interface AnnotatedLine extends Partial<Pick<LineShare, 'share' | 'advice'>> {
  line: number;
  text: string;
}

/** Each file that has a hot line, hottest first, with all of its lines. */
export function annotatedSources({ lines, sources }: ProfileDocument): [file: string, AnnotatedLine[]][] {
  const hot = lines.filter(({ share }) => share >= LEAST_SHOWN);
  return [...new Set(hot.map(({ file }) => file))].map((file) => {
    const own = new Map(hot.filter((one) => one.file === file).map((one) => [one.line, one]));
    const texts = (sources[file] ?? '').trimEnd().split(/\r\n?|\n/);
    return [file, texts.map((text, at) => ({ ...own.get(at + 1), line: at + 1, text }))];
  });
}
