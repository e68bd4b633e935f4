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
  (cd "$scratch/$1" && "$2" stories "$root/examples/desk.csv" --report stories.html | grep 製紙 >/dev/null)
  grep -q 製紙 "$scratch/$1/stories.html"
}

try_python() {
  python3 -m venv "$scratch/$1-venv"
  "$scratch/$1-venv/bin/pip" install --quiet "$2"
  try "$1" "$scratch/$1-venv/bin/shiwake"
  "$scratch/$1-venv/bin/pip" install --quiet pandas scikit-learn pytest
  (cd "$scratch" && "$1-venv/bin/pytest" --quiet -p no:cacheprovider "$root/tests/python/test_guide.py" -k guide_runs)
}

maturin build --quiet --release --out "$scratch/wheels"
try_python wheel "$scratch"/wheels/*.whl
# The builds from git share this checkout's compiled libraries.
CARGO_TARGET_DIR=$root/target try_python source "git+file://$root"

cargo install --quiet --locked --git "file://$root" --root "$scratch/cargo" \
  --target-dir "$root/target" shiwake
try installed "$scratch/cargo/bin/shiwake"

cargo package --quiet --workspace --exclude shiwake-python --locked --no-verify
if find target/package -maxdepth 1 -name '*.crate' -size +10000000c | grep .; then
  echo "these crates are over 10 MB" >&2
  exit 1
fi

# Each crate with other people's data must carry their terms by itself.
cmp crates/tokenizer/assets/NOTICE.txt crates/embedding/assets/NOTICE-DICTIONARIES.txt
for crate in tokenizer embedding; do
  texts=$(tar -xzOf target/package/shiwake-$crate-*.crate --wildcards '*/LICENSE-*' '*/NOTICE*')
  for holder in "Apache License" "Nara Institute" "UniDic Consortium" "Toshinori Sato" "Permission is hereby"; do
    grep -q "$holder" <<<"$texts" || { echo "shiwake-$crate lacks: $holder" >&2; exit 1; }
  done
done
