name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        command: [.ci/run, scripts/check extended]
    runs-on: ubuntu-latest
    # The script names Debian's packages.
    container: rust:1.100-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
        with:
          # The part `released` reads the pages of earlier commits.
          fetch-depth: 0
      - run: git config --global --add safe.directory '*'
      - run: rustup component add clippy rustfmt
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      # The image has no Node.js and an older Python.
      - name: Install the versions in .python-version and package.json
        shell: bash
        run: |
          source scripts/tools.sh
          need_python
          need_node
          dirname "$(command -v python3)" "$(command -v node)" >>"$GITHUB_PATH"
      - run: ${{ matrix.command }}

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, ubuntu-24.04-arm, windows-latest, windows-11-arm]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.100 --profile minimal --no-self-update
      - run: cargo +1.100 test
