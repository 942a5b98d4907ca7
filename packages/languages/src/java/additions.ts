import { PROGRAMMERS_FUNCTION } from '../function-call.ts';
import { codeOf, definesType } from '../signature.ts';

const PACKAGES = [
  'util',
  'util.function',
  'util.stream',
  'util.regex',
  'util.concurrent',
  'util.concurrent.atomic',
  'math',
  'io',
  'text',
  'time',
];

/** The classes that LeetCode's sources use without defining them. */
const CLASSES = {
  ListNode: `public class ListNode {
  public int val;
  public ListNode next;
  public ListNode() {}
  public ListNode(int val) { this.val = val; }
  public ListNode(int val, ListNode next) { this.val = val; this.next = next; }
}`,
  TreeNode: `public class TreeNode {
  public int val;
  public TreeNode left, right;
  public TreeNode() {}
  public TreeNode(int val) { this.val = val; }
  public TreeNode(int val, TreeNode left, TreeNode right) { this.val = val; this.left = left; this.right = right; }
}`,
};
const PAIR = `package javafx.util;
public class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> {
  public Pair(K key, V value) { super(key, value); }
}`;

/** The first of `texts` with the imports that it need not write, on the same lines, and the files to build with it. */
export function additionsFor(texts: string[], name: string): { source: string; files: Map<string, string> } {
  const codes = texts.map((text) => codeOf(text));
  const [code] = codes;
  const [packageLine] = /^\s*package\s[^;]*;/.exec(code) ?? [''];
  const lacks = (type: string) =>
    new RegExp(`\\b${type}\\b`).test(code) &&
    !codes.some((unit) => definesType(unit, type)) &&
    !new RegExp(`\\bimport\\s+(?!javafx)[\\w.]+\\.${type}\\s*;`).test(code);
  const files = new Map<string, string>();
  for (const [type, text] of Object.entries(CLASSES))
    if (lacks(type)) files.set(`reef/${type}.java`, `${packageLine.trim()}\n${text}`);

  const isLeetCode = name !== PROGRAMMERS_FUNCTION;
  const own = /^\s*(import|package)\s/m.test(code) ? [] : ['util'];
  const imports = (isLeetCode ? PACKAGES : own).map((library) => `import java.${library}.*; `);
  if (isLeetCode && lacks('Pair')) {
    files.set('reef/Pair.java', PAIR);
    imports.push('import javafx.util.Pair; ');
  }
  return {
    source: texts[0].slice(0, packageLine.length) + imports.join('') + texts[0].slice(packageLine.length),
    files,
  };
}
