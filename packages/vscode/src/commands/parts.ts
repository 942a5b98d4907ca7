import type { Edits } from '../edits.ts';
import type { EngineClient } from '../engine/client.ts';
import type { FailureView } from '../explorer/failure-view.ts';
import type { TestRunner } from '../explorer/runner.ts';
import type { TestTree } from '../explorer/tree.ts';
import type { Marks } from '../marks.ts';
import type { Problems } from '../problems.ts';

/** What the commands share. */
export interface Parts {
  engine: EngineClient;
  problems: Problems;
  tree: TestTree;
  runner: TestRunner;
  marks: Marks;
  edits: Edits;
  failureView: FailureView;
}
