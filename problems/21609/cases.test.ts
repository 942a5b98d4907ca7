import { describeProblem } from 'reef/vitest';

await describeProblem(import.meta.dirname);
