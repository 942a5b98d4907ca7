import type { EngineClient } from '../engine/client.ts';
import type { Marks } from '../marks.ts';
import type { Problems } from '../problems.ts';
import type { FailureView } from '../tests/failure-view.ts';
import type { TestRunner } from '../tests/runner.ts';
import type { TestTree } from '../tests/tree.ts';

/** What the commands share. */
export interface Parts {
  engine: EngineClient;
  problems: Problems;
  tree: TestTree;
  runner: TestRunner;
  marks: Marks;
  failureView: FailureView;
}
