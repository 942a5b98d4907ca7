/** The file that Python, Node or Java says is absent, whose name the source may have computed. */
export function absentFileIn(stderr = ''): string | undefined {
  const found = /(?:No such file or directory:|ENOENT.*open) '(.+)'|FileNotFoundException: (.+) \(/.exec(stderr);
  return (found?.[1] ?? found?.[2])?.replaceAll('\\\\', '\\');
}
