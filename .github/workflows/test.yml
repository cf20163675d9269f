name: test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: make test

  # Neither system has confinement, and Windows has no make. This is an instructor's first hour.
  elsewhere:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python -m pip install -c constraints.txt -e . pytest
      - run: brewgrade build 02-gradient-descent
      - run: brewgrade check 02-gradient-descent
      - run: python -m pytest -q tests/cli/test_fresh_processes.py
