// Tells a build that the machine spoiled from a source that the compiler refused, by what the compiler said.

/** In the words of the C library, GCC, Clang, the linkers, rustc, Go, the JVM and Python. */
const MACHINE_FAULTS = [
  /No space left on device|not enough space on the disk|quota exceeded|File size limit exceeded|File too large/i,
  /Read-only file system|Input\/output error|Permission denied|Too many open files|Resource temporarily unavailable/i,
  /out of memory|Cannot allocate memory|memory exhausted|memory allocation of \d+ bytes failed|^MemoryError/i,
  /^(Exception in .*)?java\.lang\.OutOfMemoryError|insufficient memory for the Java|during initialization of VM/,
  /signal terminated program|terminated with signal|failed due to signal|\bsignal: (\d+|killed|terminated)|\bKilled$/,
  /internal compiler error|unable to execute command|cannot execute ['‘]|error while loading shared libraries/,
  /cannot find -l|unable to find library -l|\blibrary ('.*' )?not found|linker `.*` not found/,
];

/** Libraries that online judges have, and that no compiler comes with. */
const LIBRARIES = [
  { name: 'Boost', headers: /^boost\//, debian: 'libboost-dev', homebrew: 'boost' },
  { name: 'GMP', headers: /^gmp(xx)?\.h$/, debian: 'libgmp-dev', homebrew: 'gmp' },
];
/** An error at a place in the source may repeat the user's words, as a failed static_assert does. */
const SOURCE_ERROR = /:\d+:\d+: (error|warning|note): /;
const MISSING_HEADER = /fatal error: (?:(\S+): No such file|'(\S+)' file not found)/;

/** The line that blames the machine, if there is one. */
export function machineFaultIn(said: string): string | undefined {
  return ownLines(said).find((line) => !SOURCE_ERROR.test(line) && MACHINE_FAULTS.some((fault) => fault.test(line)));
}

/** If a library is not installed, this completes the sentence "The file ...". */
export function missingLibraryIn(said: string): string | undefined {
  const header = MISSING_HEADER.exec(ownLines(said).join('\n'))?.slice(1).find(Boolean);
  const library = header && LIBRARIES.find(({ headers }) => headers.test(header));
  if (!library) return undefined;
  const { name, debian, homebrew } = library;
  return `needs ${name}, and the compiler cannot find ${header}.\nInstall the package ${debian} (Debian, Ubuntu) or ${homebrew} (Homebrew), or name its folder with -I in the language's "flags".`;
}

/** Leaves out the lines that quote the source, which may hold any words. */
function ownLines(said: string): string[] {
  const lines = said.split(/\r?\n/);
  const isQuoted = (line: string, next = '') => /^\s*\d* +\||#(error|warning)/.test(line) || /^[\s~]*\^/.test(next);
  return lines.filter((line, at) => !isQuoted(line, lines[at + 1]));
}
