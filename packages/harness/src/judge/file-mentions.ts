// What a source's text says of the files that it may open. Only a run can tell whether it does.

const COMMENT_LINE = /^[ \t]*(\/\/|#(?!\s*define)).*/gm;
const LITERAL = /(["'`])((?:\\.|(?!\1)[^\\\n])*)\1/g;
const DATA_FILE = /[^\s.*]\.(txt|in|inp|dat|out|ans)$/i;
const OPENER = /(open|File(Reader|Writer|InputStream|OutputStream)?|FileSync|ReadStream|fstream\s+\w+)\s*\(\s*r?$/;
const WRITER = /(Writer|OutputStream|PrintStream|writeFileSync|ofstream\s+\w+)\s*\(\s*(new\s+File\s*\(\s*)?$/;
const WRITE_MODE = /^\s*,\s*(mode\s*=\s*)?["'][wa]/;
const OUTPUT_NAME = /\.(out|ans)$|out(put)?\d*\.\w+$/i;
const DEVICE = /^\/(dev|proc)\//;
/** How much of the text on either side of a literal is looked at. */
const NEARBY = 60;

/** A source that finds files by its own place may read any of them, and nothing can say which. */
export const READS_AROUND = /sys\.path|__file__|__dirname|import\.meta/;

export interface FileMention {
  name: string;
  isWritten: boolean;
}

/** The string literals that look like a data file's name, or that are given to a function that opens files. */
export function fileMentionsIn(source: string): FileMention[] {
  const code = source.replace(COMMENT_LINE, '');
  return [...code.matchAll(LITERAL)].flatMap(({ 0: whole, 2: text, index }) => {
    const before = code.slice(Math.max(0, index - NEARBY), index);
    const after = code.slice(index + whole.length, index + whole.length + NEARBY);
    const name = text.replaceAll('\\\\', '\\');
    if (name === '' || DEVICE.test(name) || !(DATA_FILE.test(name) || OPENER.test(before))) return [];
    return { name, isWritten: WRITER.test(before) || WRITE_MODE.test(after) || OUTPUT_NAME.test(name) };
  });
}
