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
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # cargo install --git cannot clone a shallow checkout
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup toolchain install 1.95 --component clippy,rustfmt && rustup default 1.95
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
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: "1.95"
          manylinux: 2_28
          args: --release --out wheels
      - name: Take the plain executable out of the wheel, and try it
        run: |
          python -m zipfile --extract wheels/*.whl unpacked
          mkdir executable
          cp unpacked/*.data/scripts/shiwake* executable/
          chmod +x executable/*
          executable/shiwake eval news --labels prefix --min accuracy=0.9 --report report.html
          executable/shiwake licenses > executable/LICENSES.txt
          tar -czf shiwake-${{ matrix.target }}.tar.gz -C executable .
      - uses: actions/upload-artifact@v4
        with:
          name: shiwake-${{ matrix.target }}
          path: |
            wheels/*.whl
            shiwake-${{ matrix.target }}.tar.gz
