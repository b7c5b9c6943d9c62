name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: true

jobs:
  tests:
    name: ${{ matrix.os }}, Python ${{ matrix.python }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        # These are the oldest version that the package allows, and the newest release.
        python: ["3.11", "3.x"]
    steps:
      # Tests compare files byte for byte, and git on Windows would change their line endings.
      - name: Keep line endings
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: pyproject.toml
      # The tests that need one of these programs skip without it.
      - name: Install programs on Linux
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends busybox mercurial tmux
      - name: Install programs on macOS
        if: runner.os == 'macOS'
        run: brew install jj mercurial tmux
      # Two tests use the lint tools, and would skip without them.
      - name: Install the package
        run: python -m pip install --editable ".[test,lint]"
      - name: Run the tests
        run: python -m pytest
