import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { assetPath } from '@reef/core/assets';

const SYMBOL = process.platform === 'darwin' ? '_' : '';
const NEEDED = ['cstdio', 'cstdlib', 'string', 'tuple', 'type_traits', 'utility', 'vector'];

/** A C++ source with a `main` that calls its function. The user's lines keep their numbers. */
export function withCaller(text: string, name: string, path: string): string {
  const owner = /\b(class|struct)\s+Solution\b/.test(text) ? 'Solution::' : '';
  // LeetCode's sources have the whole library without asking for it.
  const start = /#\s*include/.test(text) ? '' : '#include <bits/stdc++.h>\nusing namespace std;\n#line 1\n';
  const macros = [...text.matchAll(/^\s*#\s*define\s+(\w+)/gm)].map(([, macro]) => `#undef ${macro}`);
  return [
    start + text.replace(/\b(int|signed|int32_t)(\s+)main(\s*\()/, '$1$2reef_unused_main$3'),
    ...macros,
    `#line 1 "Reef's call of ${basename(path).replace(/[^\w.-]/g, '_')}"`,
    ...NEEDED.map((header) => `#include <${header}>`),
    // <unistd.h> declares names that solvers use too, such as link and pipe.
    `extern "C" int reef_dup(int) __asm__("${SYMBOL}dup"), reef_dup2(int, int) __asm__("${SYMBOL}dup2");`,
    readFileSync(assetPath('runtime/call.h'), 'utf8'),
    `int main() { reef_call::call_(&${owner}${name}); }\n`,
  ].join('\n');
}

/** The type that the compiler's message says the call cannot pass, if that is what it says. */
export function unsupportedIn(failure: string): string | undefined {
  if (!failure.includes('reef: unsupported type')) return undefined;
  return /Json<(.*?)(?:, void)? ?>['’]/.exec(failure)?.[1] ?? 'a type in the signature';
}
