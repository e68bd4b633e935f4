#!/usr/bin/env bash
# Builds each kind of package from the last commit, and tries it in an empty folder.
# Needs maturin and python3.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

try() {
  mkdir "$scratch/$1"
  cp -r news "$scratch/$1/articles"
  (cd "$scratch/$1" && "$2" cluster articles --report report.html -o result.csv)
  test "$(wc -l <"$scratch/$1/result.csv")" -eq 61
  grep -q keizai_01 "$scratch/$1/report.html"
}

maturin build --release --out "$scratch/wheels"
python3 -m venv "$scratch/venv"
"$scratch/venv/bin/pip" install --quiet --no-index "$scratch"/wheels/*.whl
try wheel "$scratch/venv/bin/shiwake"

cargo install --quiet --locked --git "file://$root" --root "$scratch/cargo" \
  --target-dir "$root/target/install" shiwake
try installed "$scratch/cargo/bin/shiwake"

cargo package --quiet --workspace --locked
if find target/package -maxdepth 1 -name '*.crate' -size +10000000c | grep .; then
  echo "these crates are over 10 MB" >&2
  exit 1
fi
