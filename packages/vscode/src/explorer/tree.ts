import type * as vscode from 'vscode';
import { editorUri } from '../editor-uri.ts';
import { plainText } from '../plain-text.ts';
import type { Problems } from '../problems.ts';
import { idOf, isLoose, type Target } from '../target.ts';

/** The items of the Test Explorer. An item's children are made when it is opened or run, so that a large workspace lists at once. */
export class TestTree {
  private readonly controller: vscode.TestController;
  private readonly problems: Problems;
  private readonly targets = new WeakMap<vscode.TestItem, Target>();
  private readonly opened = new WeakSet<vscode.TestItem>();

  constructor(controller: vscode.TestController, problems: Problems) {
    this.controller = controller;
    this.problems = problems;
    controller.resolveHandler = (item) => item && this.open(item);
    controller.refreshHandler = () => problems.load();
    problems.onDidChange(() => this.fill(controller.items, this.tops()));
  }

  /** A loose file needs no item for its problem. */
  tops(): Target[] {
    return this.problems.all.map((problem) => ({ problem, solver: isLoose(problem) ? problem.solvers[0] : undefined }));
  }

  targetOf(item: vscode.TestItem): Target | undefined {
    return this.targets.get(item);
  }

  /** It is made if need be, since a run may meet a case that is newer than the tree. */
  itemOf(target: Target): vscode.TestItem {
    const { problem, solver } = target;
    const above = target.case ? { problem, solver } : solver && !isLoose(problem) ? { problem } : undefined;
    const parent = above && this.itemOf(above);
    if (parent) this.open(parent);
    const siblings = parent?.children ?? this.controller.items;
    if (!siblings.get(idOf(target))) siblings.add(this.create(target));
    return siblings.get(idOf(target)) as vscode.TestItem;
  }

  private open(item: vscode.TestItem): void {
    if (this.opened.has(item)) return;
    this.opened.add(item);
    this.fill(item.children, childrenOf(this.targets.get(item) as Target));
  }

  /** Items that stay are kept, with their results. */
  private fill(items: vscode.TestItemCollection, targets: Target[]): void {
    const wanted = targets.map((target, at) => {
      const item = items.get(idOf(target)) ?? this.create(target);
      const isChanged = this.targets.get(item)?.problem !== target.problem;
      this.targets.set(item, target);
      item.sortText = String(at).padStart(6, '0');
      item.error = target.problem.error;
      if (isChanged && this.opened.has(item)) this.fill(item.children, childrenOf(target));
      return item;
    });
    items.replace(wanted);
  }

  private create(target: Target): vscode.TestItem {
    const { problem, solver, case: one } = target;
    const label = one?.name ?? (solver && !isLoose(problem) ? solver.name : problem.id);
    const path = one ? one.files?.input : solver?.path;
    const item = this.controller.createTestItem(
      idOf(target),
      plainText(label),
      path === undefined ? undefined : editorUri(path),
    );
    item.canResolveChildren = one === undefined;
    if (solver === undefined && problem.title) item.description = problem.title;
    this.targets.set(item, target);
    return item;
  }
}

function childrenOf({ problem, solver, case: one }: Target): Target[] {
  if (one) return [];
  return solver
    ? problem.cases.map((own) => ({ problem, solver, case: own }))
    : problem.solvers.map((own) => ({ problem, solver: own }));
}
