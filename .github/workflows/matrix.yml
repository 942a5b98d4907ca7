name: Reef

on:
  push:
    branches: [main, master]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

env:
  pnpm_config_store_dir: ${{ github.workspace }}/.reef/store

jobs:
  check:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        node: ["20.19", "22", "24"]
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-node@v5
        with: { node-version: "${{ matrix.node }}", package-manager-cache: false }
      - uses: actions/cache@v5
        with:
          path: |
            .reef
            .turbo
          key: reef-check-${{ matrix.node }}-${{ hashFiles('pnpm-lock.yaml') }}-${{ github.sha }}
          restore-keys: |
            reef-check-${{ matrix.node }}-${{ hashFiles('pnpm-lock.yaml') }}-
            reef-check-${{ matrix.node }}-
      - run: npm run check
      # In a workspace, this is the matrix. In Reef's own repository, it judges the problems through vitest.
      - run: npm test
      - run: npm run test:slow --if-present

  platforms:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-node@v5
        with: { node-version: "24", package-manager-cache: false }
      - run: npm run matrix
      - if: ${{ runner.os == 'macOS' }}
        run: npm test
      # Reef's own repository has a suite for Windows, since its other tests need a POSIX system.
      - if: ${{ runner.os == 'Windows' && hashFiles('.ci/windows/vitest.config.ts') != '' }}
        shell: bash
        run: npm test -- --config .ci/windows/vitest.config.ts

  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-node@v5
        with: { node-version: "24", package-manager-cache: false }
      - uses: actions/cache@v5
        with:
          path: .reef
          key: reef-shard-${{ hashFiles('pnpm-lock.yaml') }}-${{ matrix.shard }}-${{ github.sha }}
          restore-keys: |
            reef-shard-${{ hashFiles('pnpm-lock.yaml') }}-${{ matrix.shard }}-
            reef-shard-
      - name: Judge this shard
        env:
          SHARD: ${{ matrix.shard }}
          SHARDS: ${{ strategy.job-total }}
        # The merge job gives the verdict, and annotates each failure once. It fails if this leaves no results.
        run: GITHUB_ACTIONS=false npm start --silent -- test --shard "$SHARD/$SHARDS" --json > "shard-$SHARD.json" || true
      - uses: actions/upload-artifact@v6
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.json
          overwrite: true

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-node@v5
        with: { node-version: "24", package-manager-cache: false }
      - uses: actions/cache/restore@v5
        with:
          path: .reef
          key: reef-shard-${{ hashFiles('pnpm-lock.yaml') }}-1-${{ github.sha }}
          restore-keys: reef-shard-
      - uses: actions/download-artifact@v7
        with: { pattern: "shard-*", merge-multiple: true }
      - name: Merge the shards
        run: npm start -- report shard-*.json --markdown summary.md --html report.html --junit junit.xml
      - if: ${{ !cancelled() && hashFiles('summary.md') != '' }}
        run: cat summary.md >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: report
          overwrite: true
          path: |
            report.html
            junit.xml

  bench:
    if: ${{ github.event_name == 'pull_request' }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false, fetch-depth: 2 }
      - uses: actions/setup-node@v5
        with: { node-version: "24", package-manager-cache: false }
      - uses: actions/cache/restore@v5
        with:
          path: .reef
          key: reef-shard-${{ hashFiles('pnpm-lock.yaml') }}-1-${{ github.sha }}
          restore-keys: reef-shard-
      # A pull request is checked out merged into its base branch, which is therefore the first parent.
      - name: Race the changed solvers against the base branch
        run: |
          npm start --silent -- bench --against HEAD^1 --changed --json > bench.json || true
          npm start -- report bench.json --markdown summary.md
      - if: ${{ !cancelled() && hashFiles('summary.md') != '' }}
        run: cat summary.md >> "$GITHUB_STEP_SUMMARY"
