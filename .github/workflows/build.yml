name: build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: bash .ci/run

  executables:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install . pyinstaller
      - run: python -m PyInstaller --noconfirm build.spec
      - name: Solve a level with the result
        run: |
          program=dist/hardmode
          if [ "$RUNNER_OS" = Windows ]; then program=dist/hardmode-console.exe; fi
          "$program" reduce --formula "(a | b) & ~a" --mode palace -o build/level.tmx
          "$program" solve build/level.tmx
      - name: Pack, with a checksum
        run: |
          rm -rf dist/hardmode-app
          archive="hardmode-$RUNNER_OS.tar.gz"
          tar -czf "$archive" -C dist .
          if [ "$RUNNER_OS" = macOS ]; then shasum -a 256 "$archive"; else sha256sum "$archive"; fi > "$archive.sha256"
      - uses: actions/upload-artifact@v4
        with:
          name: hardmode-${{ runner.os }}
          path: hardmode-*.tar.gz*
