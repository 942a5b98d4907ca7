import { codeOf } from '../signature.ts';

const LANDMARKS =
  /[{}]|(\bpublic\s+(?:\w+\s+)*?)?\b(?:class|interface|enum|record)\s+([\p{L}\p{N}_$]+)|\bvoid\s+main\s*\(/gu;

/** javac wants a file named for its public class, and java wants the class that has `main`. Neither need be Main. */
export function findMainClass(source: string): { fileName: string; mainClass: string; functionClass: string } {
  const code = codeOf(source);
  const withMain: string[] = [];
  let publicClass: string | undefined;
  let current = 'Main';
  let depth = 0;
  for (const [landmark, isPublic, name] of code.matchAll(LANDMARKS)) {
    if (landmark === '{') depth++;
    else if (landmark === '}') depth--;
    else if (name === undefined && depth === 1) withMain.push(current);
    else if (name !== undefined && depth === 0) {
      current = name;
      if (isPublic) publicClass = name;
    }
  }
  const main =
    [publicClass, 'Main'].find((name) => name && withMain.includes(name)) ?? withMain[0] ?? publicClass ?? 'Main';
  const packageName = /^\s*package\s+([\p{L}\p{N}_$.]+)\s*;/u.exec(code)?.[1];
  const inPackage = (name: string) => (packageName ? `${packageName}.${name}` : name);
  const owner = /\bclass\s+Solution\b/.test(code) ? 'Solution' : (publicClass ?? withMain[0] ?? current);
  return { fileName: `${publicClass ?? main}.java`, mainClass: inPackage(main), functionClass: inPackage(owner) };
}
