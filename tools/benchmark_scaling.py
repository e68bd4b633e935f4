"""Time `cluster` and `stories` on generated corpora of growing size.

python tools/benchmark_scaling.py FOLDER_OF_LABELLED_ARTICLES
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import RELEASE_BINARY, measure

GENERATOR = Path(__file__).with_name("generate_corpus.py")


def generate(folder: Path, articles: int, into: Path, *flags: str) -> Path:
    with into.open("wb") as file:
        command = [sys.executable, str(GENERATOR), str(folder), str(articles), *flags]
        subprocess.run(command, stdout=file, check=True)
    return into


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 100_000, 1_000_000])
    parser.add_argument("--binary", default=RELEASE_BINARY)
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        for size in args.sizes:
            corpus = generate(args.folder, size, Path(scratch, "corpus.jsonl"))
            for command in ("cluster", "stories"):
                run = measure([args.binary, command, str(corpus), "--format", "jsonl"])
                print(
                    f"{command} {size:9} articles {corpus.stat().st_size / 2**20:6.0f} MB of input"
                    f" {run.seconds:7.2f} s {run.megabytes:5.0f} MB",
                    flush=True,
                )


if __name__ == "__main__":
    main()
