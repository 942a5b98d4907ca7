export interface ValidateDocument {
  version: 1;
  ok: boolean;
  inputs: { problem: string; file: string; valid: boolean; message?: string }[];
}
