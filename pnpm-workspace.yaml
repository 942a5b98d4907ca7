packages:
  - packages/*
  - problems/*

# esbuild runs from its platform package, so its install script is not needed.
allowBuilds:
  esbuild: false

# `npm start` and `npm test` install first; checking again for each of turbo's tasks only costs time.
verifyDepsBeforeRun: false
