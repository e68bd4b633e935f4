#!/usr/bin/env bash
# Type-checks the command line for Windows and Arm, where their standard libraries can be had.
set -euo pipefail
cd "$(dirname "$0")/.."
version=$(rustc --version | cut -d' ' -f2)

for target in x86_64-pc-windows-msvc aarch64-unknown-linux-gnu; do
  root=$PWD/target/std-$target
  flags=
  if ! timeout 60 rustup target add "$target" >/dev/null 2>&1; then
    flags="--sysroot $root"
    [ -d "$root" ] || micromamba create -q -y -p "$root" -c conda-forge --no-deps "rust-std-$target=$version" >/dev/null 2>&1 || {
      echo "the standard library for $target cannot be had here, so it was not checked"
      continue
    }
  fi
  # The allocator is C, which would need a cross compiler, and only the root crate has it.
  RUSTFLAGS=$flags cargo check --quiet --locked --package shiwake-cli --target "$target"
  echo "checked $target"
done
