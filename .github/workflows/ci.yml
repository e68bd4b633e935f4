name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # cargo install --git cannot clone a shallow checkout
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: "26"
      - run: rustup toolchain install 1.100 --component clippy,rustfmt && rustup default 1.100
      - run: CHROMIUM=$(command -v google-chrome) bash .ci/run

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: "1.100"
          manylinux: 2_28
          args: --release --out wheels
      - name: Try the wheel
        run: |
          pip install wheels/*.whl
          shiwake eval news --labels prefix --min accuracy=0.9 --report report.html
          python -c "import shiwake; assert shiwake.stories('examples/desk.csv').summary['stories']"
      - name: Build the plain executable, and try it
        run: |
          rustup toolchain install 1.100 --profile minimal
          cargo +1.100 install --locked --path . --root installed
          installed/bin/shiwake eval news --labels prefix --min accuracy=0.9
          installed/bin/shiwake licenses > installed/bin/LICENSES.txt
          tar -czf shiwake-${{ matrix.target }}.tar.gz -C installed/bin .
      - uses: actions/upload-artifact@v6
        with:
          name: shiwake-${{ matrix.target }}
          path: |
            wheels/*.whl
            shiwake-${{ matrix.target }}.tar.gz
