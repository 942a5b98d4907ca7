/** Runs a compiler or the like to its end, and never rejects. execa is loaded only now, as a cached run needs none. */
export async function runTool(
  program: string,
  args: string[],
  options: { cwd?: string; timeout?: number; env?: Record<string, string> } = {},
) {
  const { execa } = await import('execa');
  return execa(program, args, { reject: false, all: true, stdin: 'ignore', windowsHide: true, ...options });
}
