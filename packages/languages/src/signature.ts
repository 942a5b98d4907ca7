// Reads declarations from a source's text, as far as calling a function needs. It is no parser.

const STRINGS = /"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|(?<!\d)'(?:\\.|[^'\\\n])*'/.source;
const TEMPLATE = /`(?:\\.|[^`\\])*`/.source;
const NOT_CODE = {
  slashes: new RegExp(`//.*|/\\*[\\s\\S]*?\\*/|${STRINGS}|${TEMPLATE}`, 'g'),
  hash: new RegExp(`#.*|'''[\\s\\S]*?'''|${STRINGS}`, 'g'),
};

/** The text with spaces in place of its comments and strings, so every position stays the same. */
export function codeOf(text: string, comments: keyof typeof NOT_CODE = 'slashes'): string {
  return text.replace(NOT_CODE[comments], (found) => found.replace(/[^\n]/g, ' '));
}

export function definesType(code: string, type: string): boolean {
  return new RegExp(`\\b(class|struct|interface|record|enum|function)\\s+${type}\\b(?!\\s*[;*&])`).test(code);
}

/** The position of the bracket that closes the one at `start`, or the end of the code. */
export function closingBracket(code: string, start: number): number {
  let depth = 0;
  for (let at = start; at < code.length; at++) {
    if ('([{'.includes(code[at])) depth++;
    else if (')]}'.includes(code[at]) && --depth === 0) return at;
  }
  return code.length;
}

/** Splits at the commas that are in no brackets. */
export function splitParameters(list: string): string[] {
  const parameters = [''];
  let depth = 0;
  for (const [piece] of list.matchAll(/=>|->|<<|[\s\S]/g)) {
    if (/^[([{<]$/.test(piece)) depth++;
    else if (/^[)\]}>]$/.test(piece)) depth--;
    if (piece === ',' && depth === 0) parameters.push('');
    else parameters[parameters.length - 1] += piece;
  }
  return parameters.map((parameter) => parameter.trim().replace(/\s+/g, ' ')).filter(Boolean);
}
