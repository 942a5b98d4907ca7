export interface DoctorDocument {
  version: 1;
  ok: true;
  runner: 'supervisor' | 'execa';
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
