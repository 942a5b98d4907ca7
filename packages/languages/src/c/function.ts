import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { assetPath } from '@reef/core/assets';
import { NODE_TYPES, PROGRAMMERS_FUNCTION } from '../function-call.ts';
import { closingBracket, codeOf, definesType, splitParameters } from '../signature.ts';

const SYMBOL = process.platform === 'darwin' ? '_' : '';
const NEEDED = ['cstdio', 'cstdlib', 'string', 'tuple', 'type_traits', 'utility', 'vector'];

const NODES = {
  ListNode: {
    trait: 'IsList',
    definition:
      'struct ListNode { int val; ListNode *next; ListNode(int x = 0, ListNode *n = nullptr) : val(x), next(n) {} };',
  },
  TreeNode: {
    trait: 'IsTree',
    definition:
      'struct TreeNode { int val; TreeNode *left, *right; TreeNode(int x = 0, TreeNode *l = nullptr, TreeNode *r = nullptr) : val(x), left(l), right(r) {} };',
  },
};

/** A declaration of the function that can be called from outside. */
interface Declaration {
  text: string;
  parameters: string[];
}

/** A C++ source with a `main` that calls its function. The user's lines keep their numbers. */
export function withCaller(text: string, name: string, path: string, mayImport = true): string {
  const code = codeOf(text).replace(/^[ \t]*#.*/gm, (line) => ' '.repeat(line.length));
  const solution = /\b(class|struct)\s+Solution\b[^;{]*\{/.exec(code);
  const bodyStart = solution ? solution.index + solution[0].length : 0;
  const bodyEnd = solution ? closingBracket(code, bodyStart - 1) : code.length;
  const body = code.slice(bodyStart, bodyEnd);
  const members = declarationsIn(body, name, solution?.[1] !== 'class');
  const free = solution && members.all === 0 ? declarationsIn(code, name, true) : undefined;
  const isMember = solution !== null && !free?.all;
  const { all, callable } = free?.all ? free : members;
  const owner = isMember ? 'Solution::' : '';

  // A pointer to the function tells its types, unless there are overloads or default arguments.
  const overloads = callable.flatMap(withoutDefaults);
  const listed = all > 1 || overloads.length > 1 ? overloads : [];
  const aliases = listed.map(({ parameters }, at) => `using reef_overload_${at} = void (*)(${parameters.join(', ')});`);
  const source =
    isMember && listed.length > 0
      ? `${text.slice(0, bodyEnd)} public: ${aliases.join(' ')} ${text.slice(bodyEnd)}`
      : [text, ...aliases].join('\n');
  const attempts = listed.map(
    (overload, at) => `caller_.among_(call_, ${owner}reef_overload_${at}(), ${JSON.stringify(overload.text)}, 0);`,
  );
  const call = `${isMember ? '(new Solution())->' : '::'}${name}(std::forward<decltype(values_)>(values_)...)`;

  const nodes = NODE_TYPES.filter(
    (type) => callable.some((declaration) => declaration.text.includes(type)) && pointsTo(type, code),
  );
  const traits = nodes.map((type) => {
    const scope = solution && definesType(body, type) ? 'Solution::' : '::';
    return `template <> struct ${NODES[type].trait}< ${scope}${type}> : std::true_type {};`;
  });
  const macros = [...text.matchAll(/^\s*#\s*define\s+(\w+)/gm)].map(([, macro]) => `#undef ${macro}`);
  return [
    preamble(text, code, mayImport && solution !== null && name !== PROGRAMMERS_FUNCTION) +
      source.replace(/\b(int|signed|int32_t)(\s+)main(\s*\()/, '$1$2reef_unused_main$3'),
    ...macros,
    `#line 1 "Reef's call of ${basename(path).replace(/[^\w.-]/g, '_')}"`,
    ...NEEDED.map((header) => `#include <${header}>`),
    // <unistd.h> declares names that solvers use too, such as link and pipe.
    `extern "C" int reef_dup(int) __asm__("${SYMBOL}dup"), reef_dup2(int, int) __asm__("${SYMBOL}dup2");`,
    readFileSync(assetPath('runtime/call.h'), 'utf8'),
    `namespace reef_call { ${traits.join(' ')} }`,
    'int main() {',
    'reef_call::Caller caller_;',
    `auto call_ = [](auto&&... values_) -> decltype(${call}) { return ${call}; };`,
    ...(listed.length > 0 ? attempts : [`caller_.only_(call_, &${owner}${name});`]),
    'return caller_.end_();\n}\n',
  ].join('\n');
}

/** LeetCode's sources have the whole library and the nodes without asking for them. */
function preamble(text: string, code: string, isLeetCode: boolean): string {
  const hasOwnHeader = /#\s*include\s*"(?!bits\/)/.test(text);
  const nodes = NODE_TYPES.filter(
    (type) =>
      pointsTo(type, code) &&
      !hasOwnHeader &&
      !definesType(code, type) &&
      !new RegExp(`\\b(using\\s+${type}|typedef\\b[^;]*\\b${type}\\s*;)`).test(code),
  );
  const lines = [
    ...(isLeetCode || !/#\s*include/.test(text) ? ['#include <bits/stdc++.h>', 'using namespace std;'] : []),
    ...nodes.map((type) => NODES[type].definition),
  ];
  return lines.length > 0 ? `${lines.join('\n')}\n#line 1\n` : '';
}

function pointsTo(type: string, code: string): boolean {
  return new RegExp(`\\b${type}\\s*(const\\s*)?\\*`).test(code);
}

/** The declarations directly in `scope`, which is a class's body or a whole source. */
function declarationsIn(scope: string, name: string, startsPublic: boolean): { all: number; callable: Declaration[] } {
  const landmarks = new RegExp(`[{;]|\\b(public|private|protected)\\s*:|(?<![:.\\w])${name}\\s*\\(`, 'g');
  const callable: Declaration[] = [];
  let [all, start, isPublic] = [0, 0, startsPublic];
  for (let found = landmarks.exec(scope); found; found = landmarks.exec(scope)) {
    if (found[1]) isPublic = found[1] === 'public';
    if (found[0] === '{') landmarks.lastIndex = closingBracket(scope, found.index) + 1;
    if (!found[0].endsWith('(')) {
      start = landmarks.lastIndex;
      continue;
    }
    const end = closingBracket(scope, landmarks.lastIndex - 1);
    const [before, list] = [scope.slice(start, found.index), scope.slice(landmarks.lastIndex, end)];
    landmarks.lastIndex = end;
    if (before.includes('=') || before.trim() === '') continue;
    all++;
    const text = `${before}${name}(${list})`.trim().replace(/\s+/g, ' ');
    if (isPublic && !/\btemplate\b/.test(before) && !/\bauto\b/.test(list))
      callable.push({ text, parameters: splitParameters(list) });
  }
  return { all, callable };
}

/** One declaration for each number of arguments that it can be called with. */
function withoutDefaults({ text, parameters }: Declaration): Declaration[] {
  const bare = parameters.map((parameter) => parameter.split('=')[0]);
  const counts = [...parameters.keys()].filter((at) => parameters[at].includes('='));
  return [...counts, parameters.length].map((count) => ({ text, parameters: bare.slice(0, count) }));
}

/** The type that the compiler's message says the call cannot pass, if that is what it says. */
export function unsupportedIn(failure: string): string | undefined {
  if (!failure.includes('reef: unsupported type')) return undefined;
  return /Json<(.*?)(?:, void)? ?>['’]/.exec(failure)?.[1] ?? 'a type in the signature';
}

/** What LeetCode's compiler has and this one lacks, if that is why it refused a source. */
export function missingFeatureIn(failure: string): string | undefined {
  if (
    /error: expected (identifier|parameter declarator) before ['‘]this['’]|explicit object (member function|parameter)s? (only available|are incompatible)/.test(
      failure,
    )
  )
    return 'a parameter "this auto", which needs GCC 14 or Clang 18';
  return /sorry, unimplemented: (.*)/.exec(failure)?.[1];
}
