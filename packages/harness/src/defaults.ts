/** What an operation does where its options are silent. The command's help quotes these. */
export const DEFAULTS = {
  stress: { seconds: 10, shrinkSeconds: 30 },
  checkOne: { runs: Number.POSITIVE_INFINITY, seconds: 10, shrinkSeconds: 20 },
  checkMany: { runs: 300, seconds: 5, shrinkSeconds: 5 },
  explain: { seconds: 60, shrinkSeconds: 10 },
  checkSeed: 1,
  profileSeconds: 5,
  benchSeconds: 10,
  strengthSeconds: 120,
  maxFrames: 5000,
  generatedSize: 5,
};

export const MAX_JOBS = 256;
export const MAX_SECONDS = 1e6;
