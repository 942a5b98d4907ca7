// LeetCode's conventions in the compiled languages.
import { testWith } from '@reef/test-support';
import { expect } from 'vitest';
import { judge } from './engine.ts';

const cpp = (members) => `class Solution { public: ${members} };`;
const java = (members) => `class Solution { ${members} }`;

for (const [subject, input, answer, solvers] of [
  [
    'an argument that is changed in place',
    '[1,2]',
    '[2,1]',
    {
      'AC-cpp.cpp': cpp('void f(vector<int>& a) { reverse(a.begin(), a.end()); }'),
      'WA-copy.cpp': cpp('void f(vector<int> a) { reverse(a.begin(), a.end()); }'),
      'AC-java.java': java('public void f(List<Integer> a) { Collections.reverse(a); }'),
    },
  ],
  [
    'void with an argument that cannot change',
    '1',
    '1',
    {
      'FAIL-cpp.cpp': cpp('void f(int n) {}'),
      'FAIL-java.java': java('public void f(int n) {}'),
    },
  ],
  [
    "the source's own nodes, and empty ones",
    '[7,8]',
    '[[8],[]]',
    {
      'AC-cpp.cpp': `struct ListNode { int val; ListNode* next; ListNode(int x) : val(x) {} };\n${cpp('vector<ListNode*> f(ListNode* a) { return {a->next, a->next->next}; }')}`,
      'AC-java.java': `package mine;\n${java('static class ListNode { int val; ListNode next; ListNode(int x) { val = x; } } public ListNode[] f(ListNode a) { return new ListNode[] {a.next, a.next.next}; }')}`,
    },
  ],
  [
    'a cycle',
    '[1,2]',
    '[1,2]',
    {
      'WA-list.cpp': cpp('ListNode* f(ListNode* a) { return a->next->next = a; }'),
      'WA-tree.cpp': cpp('TreeNode* f(TreeNode* a) { return a->left->right = a; }'),
      'WA-java.java': java('public TreeNode f(TreeNode a) { return a.left.left = a; }'),
    },
  ],
]) {
  testWith('g++', 'javac')(`C++ and Java judge ${subject}`, async () => {
    const files = Object.entries(solvers).map(([file, source]) => [`solvers/${file}`, source]);
    const { verdicts } = await judge(
      { 'cases/1.in': input, 'cases/1.out': answer, ...Object.fromEntries(files) },
      { function: 'f' },
    );
    expect(verdicts).toEqual(
      Object.fromEntries(Object.keys(solvers).map((file) => [file.split('.')[0], file.split('-')[0]])),
    );
  });
}
