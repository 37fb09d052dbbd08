name: test

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 5 * * 1" # weekly, to notice a new release of a dependency

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        python: ["3.14", "3.15"]
    container:
      image: python:${{ matrix.python }}
      options: --privileged # the marking tests start bubblewrap, which makes namespaces
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # the tests upgrade from the first release
      - uses: actions/setup-node@v7
        with:
          node-version-file: .node-version
      - run: git config --global --add safe.directory '*'
      - run: bash .ci/run
        env:
          PYTHON: python${{ matrix.python }}

  binder:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # the tests upgrade from the first release
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - uses: mamba-org/setup-micromamba@v3
      - run: make binder
