import { counted, formatMs } from '@reef/core/units';
import { shortCommit } from '@reef/results/bench-document';
import type { Progress } from '@reef/results/progress';

export function progressText(progress: Progress): string {
  switch (progress.stage) {
    case 'stored-case':
      return `Stored case ${progress.case}`;
    case 'searching':
      return progress.slowestMs === undefined
        ? `${counted(progress.runs, 'input')}, no difference yet`
        : `${counted(progress.runs, 'input')}; the slowest takes ${formatMs(progress.slowestMs)}`;
    case 'shrinking':
      return `Found ${progress.verdict}; down to ${counted(progress.inputLength, 'character')}`;
    case 'problem-found':
      return 'Building';
    case 'surviving-mutants':
      return `Searching for an input: ${progress.searched} of ${counted(progress.total, 'survivor')} done`;
    case 'unrejected-solver':
      return `Searching for an input that rejects ${progress.solver}`;
    case 'trying-edits':
      return `Tried ${progress.tried} of ${counted(progress.total, 'edit')}`;
    case 'sampling':
      return `Sampling on ${progress.input}`;
    case 'checking-answers':
      return 'checking answers';
    case 'commit':
      return `checking ${shortCommit(progress.commit)}`;
    case 'workload':
      return progress.workload;
    case 'size':
      return `size ${progress.size}`;
  }
}
