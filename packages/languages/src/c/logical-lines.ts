/** A line as the preprocessor sees it. A backslash, a block comment or a raw string can make it span several. */
export interface LogicalLine {
  written: string;
  /** On one line, with a space for each comment and nothing inside raw strings. */
  code: string;
  comments: string[];
}

const SPLICE = String.raw`\\[ \t]*\n`;
const SPLICES = new RegExp(SPLICE, 'g');
const quotedBy = (quote: string) => String.raw`${quote}[^${quote}\\\n]*(?:(?:${SPLICE}|\\.)[^${quote}\\\n]*)*${quote}`;
const TOKEN = new RegExp(
  [
    String.raw`(?<comment>/(?:${SPLICE})*(?:/(?:.*${SPLICE})*.*|\*[^]*?\*(?:${SPLICE})*/))`,
    String.raw`(?<raw>(?:u8|[uUL])?R"(?<delimiter>[^\s()\\]{0,16})\([^]*?\)\k<delimiter>")`,
    // Whole numbers and names, so that neither 1'000 nor the R of BAR"(" starts a literal.
    String.raw`\d(?:'?\w|\.)*|\w+`,
    quotedBy('"'),
    quotedBy("'"),
    SPLICE,
    '[^]',
  ].join('|'),
  'g',
);

/** `text` has LF line ends. */
export function logicalLines(text: string): LogicalLine[] {
  const lines: LogicalLine[] = [];
  let line: LogicalLine = { written: '', code: '', comments: [] };
  for (const { 0: token, groups: { comment, raw } = {} } of text.matchAll(TOKEN)) {
    if (token === '\n') {
      lines.push(line);
      line = { written: '', code: '', comments: [] };
      continue;
    }
    line.written += token;
    line.code += comment ? ' ' : raw ? '""' : token.replace(SPLICES, '');
    if (comment) line.comments.push(comment);
  }
  return line.written === '' ? lines : [...lines, line];
}

/** The name of the line's directive and what follows it, or two empty strings. */
export function directiveOf({ code }: LogicalLine): [name: string, argument: string] {
  const [, name = '', argument = ''] = /^\s*(?:#|%:)\s*(\w+)(.*)/.exec(code) ?? [];
  return [name, argument.trim()];
}
