export interface ValidateDocument {
  version: 1;
  ok: boolean;
  /** A planned case has its name in `case`, and its `file` is the one that makes it. */
  inputs: { problem: string; file: string; case?: string; valid: boolean; message?: string }[];
  /** The stored inputs and outputs that the validators or the checker must refuse. Present if there are any. */
  refusals?: Refusal[];
}

export interface Refusal {
  problem: string;
  file: string;
  refused: boolean;
  /** Why it was refused, or what happened in place of that. */
  message: string;
}
