#!/usr/bin/env bash
# Type-checks the command line for Windows and Arm, where their standard libraries can be had.
set -euo pipefail
cd "$(dirname "$0")/.."

for target in x86_64-pc-windows-msvc aarch64-unknown-linux-gnu; do
  if ! timeout 120 rustup target add "$target"; then
    echo "the standard library for $target cannot be had here, so it was not checked"
    continue
  fi
  # The allocator is C, which would need a cross compiler, and only the root crate has it.
  cargo check --quiet --locked --package shiwake-cli --target "$target"
  echo "checked $target"
done
