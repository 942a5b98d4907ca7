/** What a checker.ts exports as `check`. It returns true to accept the output, and false or the reason to reject it. */
export type Checker = (texts: { input: string; expected: string; actual: string }) => boolean | string;
