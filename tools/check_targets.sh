#!/usr/bin/env bash
# Type-checks the command line for Windows and Arm, where their standard libraries can be had.
# SQLite and TLS are C, so it needs MinGW and the GCC for Arm.
set -euo pipefail
cd "$(dirname "$0")/.."

for target in x86_64-pc-windows-gnu aarch64-unknown-linux-gnu; do
  if ! timeout 120 rustup target add "$target"; then
    echo "the standard library for $target cannot be had here, so it was not checked"
    continue
  fi
  # Nothing is run, so the C need not be optimised.
  CFLAGS=-O0 cargo check --quiet --locked --package shiwake-cli --target "$target"
  echo "checked $target"
done
