/** Whose programs are confined: other people's, the user's own too, or nobody's. */
export const SANDBOX_MODES = ['foreign', 'all', 'none'] as const;
export type SandboxMode = (typeof SANDBOX_MODES)[number];

export interface DoctorDocument {
  version: 1;
  ok: true;
  runner: 'supervisor' | 'execa';
  /** `available` is true only if this system holds all that confinement promises. */
  sandbox: { available: boolean; detail: string };
  languages: { name: string; extensions: string[]; found: boolean; detail: string }[];
  /** The workspace's first, and then the shared one if that is another. */
  caches: { folder: string; bytes: number; limitMb: number }[];
}

/** What `doctor` tells people besides its document. */
export interface Installation {
  reefVersion: string;
  system: string;
  workspace?: string;
  configFile: string;
  collections: { folder: string; found: boolean }[];
  /** Why runs are not fully measured, if they are not. */
  fallbackWarning?: string;
  largestStackMb: number;
}
