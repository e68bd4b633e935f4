"""Time a desk of a million headlines, in units of `cluster` on a folder.

    python tools/benchmark_desk.py FOLDER HEADLINES.jsonl...

Each line has a `title` or a `text`, and perhaps an `outlet`. The headlines are repeated, 1,200 to a
day, each time under a new URL.
"""

import argparse
import json
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from statistics import median
from urllib.parse import quote
from urllib.request import ProxyHandler, Request, build_opener

from measure import RELEASE_BINARY, Measurement, measure

PER_DAY = 1200
MONTH = 30 * PER_DAY
WORDS = ("雪", "地震", "トランプ 関税")
WATCHES = (
    "鉄道 新幹線 JR",
    "自動車 EV 自動運転",
    "教育 学校 教員",
    "宇宙 ロケット 衛星",
    "半導体 工場",
    "物価 値上げ",
    "銀行 証券 保険 日銀",
    "医療 病院 患者",
    "AI SNS アプリ サイバー",
    "自衛隊 防衛省",
    "観光 旅行",
    "原発 電力",
)
PAGES = (
    "desk",
    "today?stories=25",
    "search",
    "search?q=地震",
    "search?q=の",
    "search?q=雪&outlet=朝凪新聞",
    "search?watch=w0",
    "story?number=0",
    "search?story=0",
    "watches",
)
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


def requests(binary: str, desk: Path, article: int) -> Iterator[tuple[str, float]]:
    """The time of each request that the web app makes. Nothing in the desk has been sent."""
    command = [binary, "desk", "serve", str(desk), "--quiet"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout is not None
        address, direct = server.stdout.readline().strip(), build_opener(ProxyHandler({}))

        def seconds(path: str, body: object = None) -> float:
            data = None if body is None else json.dumps(body).encode()
            url, started = f"{address}api/{quote(path, safe='?=&')}", time.perf_counter()
            direct.open(Request(url, data, {"content-type": "application/json"})).read()
            return time.perf_counter() - started

        try:
            for page in PAGES:
                yield page, median(seconds(page) for _ in range(RUNS))
            marks = ({"article": article - n, "watch": "w0", "belongs": True} for n in range(RUNS))
            yield "a mark", median(seconds("decide", {"mark": [mark]}) for mark in marks)
        finally:
            server.kill()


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

        with (desk / "desk.toml").open("a", encoding="utf-8") as settings:
            for number, words in enumerate(WATCHES):
                settings.write(f'[watch.w{number}]\nwords = "{words}"\n')
        show("twelve new watches", [run("desk", "list", desk, "--article", 1)])
        days = (range(end + n * PER_DAY, end + (n + 1) * PER_DAY) for n in range(RUNS, 2 * RUNS))
        show(
            "  one more day", [run("desk", "update", desk, write(rows, pool, day)) for day in days]
        )
        for name, seconds in requests(args.binary, desk, end):
            print(f"{name:34} {seconds:7.2f} s {seconds / unit:6.2f} units", flush=True)


if __name__ == "__main__":
    main()
