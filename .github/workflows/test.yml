name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: make test

  check:
    strategy:
      fail-fast: false
      matrix:
        script: [lint, oracles, databases, sanitizers, fuzz]
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - uses: mamba-org/setup-micromamba@v2
        if: matrix.script == 'lint'
      - run: .ci/install
      - run: make
        if: matrix.script == 'databases'
      - run: .ci/${{ matrix.script }}
