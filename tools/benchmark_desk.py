"""Time a desk of a million headlines, in units of `cluster` on a folder.

    python tools/benchmark_desk.py FOLDER HEADLINES.jsonl...

Each line has a `title` or a `text`, and perhaps an `outlet`. The headlines are repeated, 1,200 to a
day, each time under a new URL.
"""

import argparse
import json
import shutil
import tempfile
from datetime import date, timedelta
from pathlib import Path
from statistics import median

from measure import RELEASE_BINARY, Measurement, measure

PER_DAY = 1200
MONTH = 30 * PER_DAY
WORDS = ("雪", "地震", "トランプ 関税")
RUNS = 3


def write(path: Path, pool: list[dict[str, str]], numbers: range) -> Path:
    with path.open("w", encoding="utf-8") as file:
        for number in numbers:
            real = pool[number % len(pool)]
            row = {
                "date": str(date(2020, 1, 1) + timedelta(number // PER_DAY)),
                "outlet": real.get("outlet", "朝凪新聞"),
                "title": real.get("title") or real["text"],
                "url": f"https://example.jp/{number}",
            }
            file.write(json.dumps(row, ensure_ascii=False) + "\n")
    return path


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("folder")
    parser.add_argument("headlines", nargs="+", type=Path)
    parser.add_argument("--articles", type=int, default=1_000_000)
    parser.add_argument("--binary", default=RELEASE_BINARY)
    args = parser.parse_args()
    lines = (line for path in args.headlines for line in path.read_text("utf-8").split("\n"))
    pool = [json.loads(line) for line in lines if line]

    def run(*arguments: object) -> Measurement:
        return measure([args.binary, *map(str, arguments), "--format", "jsonl"])

    unit = median(run("cluster", args.folder, "-k", 9).seconds for _ in range(RUNS))
    print(f"one unit is {unit:.2f} s")

    def show(name: str, runs: list[Measurement]) -> None:
        seconds, megabytes = median(r.seconds for r in runs), max(r.megabytes for r in runs)
        print(
            f"{name:34} {seconds:7.2f} s {seconds / unit:6.2f} units {megabytes:5.0f} MB",
            flush=True,
        )

    end = args.articles // PER_DAY * PER_DAY
    with tempfile.TemporaryDirectory() as scratch:
        desk, rows = Path(scratch, "desk"), Path(scratch, "rows.jsonl")
        for size in (MONTH, end // 10, end):
            shutil.rmtree(desk, ignore_errors=True)
            measure([args.binary, "desk", "init", str(desk)])
            write(rows, pool, range(end - size, end))
            show(f"stories on {size}", [run("stories", rows)])
            show("  a first import", [run("desk", "update", desk, rows)])
            days = (range(end + n * PER_DAY, end + (n + 1) * PER_DAY) for n in range(RUNS))
            show(
                "  one more day",
                [run("desk", "update", desk, write(rows, pool, day)) for day in days],
            )
        print(f"the desk takes {(desk / 'desk.sqlite').stat().st_size / 2**20:.0f} MB")
        for words in WORDS:
            show(
                f"list --match {words}",
                [run("desk", "list", desk, "--match", words) for _ in range(RUNS)],
            )


if __name__ == "__main__":
    main()
