"""Time every command and input form against plain `cluster` on the same text and k.

    python tools/benchmark_paths.py news SMALL_FOLDER LARGE_FOLDER

Any folders of .txt articles will do, and each is measured in turn. An article's label is its
sub-folder, or its name's prefix. The last folder also supplies the text for generated headlines.
"""

import argparse
import csv
import gzip
import html
import json
import re
import tempfile
from pathlib import Path

import openpyxl
from benchmark_scaling import generate
from generate_corpus import label_of
from measure import RELEASE_BINARY, measure

LARGE_K = 500
EXAMPLES_ONE_IN = 10


CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")


def write_forms(rows: list[dict[str, object]], scratch: Path) -> dict[str, Path]:
    """The same articles as each kind of file that shiwake reads."""
    forms = {name: scratch / f"corpus.{name}" for name in ("jsonl", "jsonl.gz", "csv", "cp932.csv")}
    lines = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode()
    forms["jsonl"].write_bytes(lines)
    forms["jsonl.gz"].write_bytes(gzip.compress(lines, 1))
    table: list[list[object]] = [[*rows[0]], *(list(row.values()) for row in rows)]
    for name, encoding in (("csv", "utf-8"), ("cp932.csv", "cp932")):
        with forms[name].open("w", encoding=encoding, errors="replace", newline="") as file:
            csv.writer(file).writerows(table)
    forms["json"], forms["rss"], forms["html"] = (
        scratch / name for name in ("a.json", "a.rss", "html")
    )
    forms["json"].write_text(json.dumps({"articles": rows}, ensure_ascii=False), "utf-8")
    texts = [
        html.escape(CONTROLS.sub("", f"{row.get('title', '')}{row.get('text', '')}"))
        for row in rows
    ]
    items = "".join(f"<item><description>{text}</description></item>" for text in texts)
    forms["rss"].write_text(f'<rss version="2.0"><channel>{items}</channel></rss>', "utf-8")
    forms["html"].mkdir()
    for number, text in enumerate(texts):
        (forms["html"] / f"{number}.html").write_text(
            f"<html><body><p>{text}</p></body></html>", "utf-8"
        )
    if all(len(str(cell)) < 32767 for row in table for cell in row):
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        for cells in table:
            sheet.append([CONTROLS.sub("", str(cell or "")) for cell in cells])
        forms["xlsx"] = scratch / "corpus.xlsx"
        book.save(forms["xlsx"])
    return forms


def read_folder(folder: Path) -> list[dict[str, object]]:
    paths = sorted(folder.rglob("*.txt"))
    labels = [label_of(path, folder) for path in paths]
    return [
        {"id": number, "label": label, "text": path.read_text(encoding="utf-8")}
        for number, (label, path) in enumerate(zip(labels, paths, strict=True))
    ]


def cases(rows: list[dict[str, object]], scratch: Path, k: int) -> dict[str, list[str]]:
    forms = write_forms(
        [
            {**row, "example": None if at % EXAMPLES_ONE_IN else row["label"]}
            for at, row in enumerate(rows)
        ],
        scratch,
    )
    corpus, model, labels = str(forms["jsonl"]), str(scratch / "model"), ["--labels", "label"]
    given = [corpus, "-k", str(k), "--format", "jsonl"]
    plain = ["cluster", *given]
    large, points = str(min(LARGE_K, len(rows) // 2)), str(scratch / "points.npy")
    report, rest = ["--report", str(scratch / "report.html")], [corpus, *given[3:]]
    return {
        "cluster": plain,
        **{f"from {name}": ["cluster", str(path), *given[1:]] for name, path in forms.items()},
        "from a pipe": ["cluster", "-", *given[1:]],
        **{f"to {name}": [*plain[:-1], name] for name in ("text", "json", "csv", "xlsx")},
        "-k auto": ["cluster", corpus, *given[3:]],
        f"-k {large}": ["cluster", *rest, "-k", large],
        "-k 2..2000": ["cluster", *rest, "-k", "2..2000"],
        "count-filter": [*plain, "--config", "count-filter"],
        "idf-filter": [*plain, "--config", "idf-filter"],
        f"idf-filter -k {large}": ["cluster", *rest, "-k", large, "--config", "idf-filter"],
        "--depth 2": [*plain, "--depth", "2"],
        "--report": [*plain, *report],
        "--save": [*plain, "--save", model],
        "--continue": [*plain, "--continue", model],
        "assign": ["assign", corpus, "--model", model, *given[3:]],
        "assign --report": ["assign", *rest, "--model", model, *report],
        "corrections": ["cluster", *rest, "--continue", model, "--teach", "example"],
        "--teach": ["cluster", *rest, "--teach", "example"],
        "--teach, every row": ["cluster", *rest, "--teach", "label"],
        "--points": [*plain, "--points", points],
        "--embeddings": [*plain, "--embeddings", points],
        "similar": ["similar", "1", *given],
        "stories": ["stories", *rest],
        "stories --report": ["stories", *rest, *report],
        "stories, clipping": ["stories", corpus, "--model", model, "--format", "xlsx"],
        "tokenize": ["tokenize", corpus, *given[3:]],
        "vocab --matrix": ["vocab", corpus, "--matrix", str(scratch / "matrix.mtx")],
        "explain": ["explain", "1", *given],
        "search": ["search", "発表", *given],
        "eval, 1 run": ["eval", *given, *labels, "--seeds", "1"],
        "compare, 2 runs": ["compare", *given, "--vary", "vocabulary.min_df=2,4", "--seeds", "1"],
    }


def report(name: str, rows: list[dict[str, object]], binary: str, runs: int) -> None:
    k = min(len({row["label"] for row in rows}), len(rows) // 2)
    print(f"\n{name}: {len(rows)} articles, k = {k}")
    with tempfile.TemporaryDirectory() as scratch:
        plain = None
        for case, arguments in cases(rows, Path(scratch), k).items():
            feed = Path(scratch, "corpus.jsonl") if "-" in arguments else None
            seconds = min(measure([binary, *arguments], feed).seconds for _ in range(runs))
            plain = plain or seconds
            print(f"  {case:20} {seconds:7.3f} s {seconds / plain:5.1f}x", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--binary", default=RELEASE_BINARY)
    parser.add_argument("--runs", type=int, default=3, help="the fastest is reported")
    parser.add_argument("--headlines", type=int, default=100_000, help="how many to generate")
    args = parser.parse_args()

    for folder in args.folders:
        rows = read_folder(folder)
        report(folder.name, rows, args.binary, args.runs)
    if args.headlines:
        with tempfile.TemporaryDirectory() as scratch:
            path = generate(
                args.folders[-1], args.headlines, Path(scratch, "a.jsonl"), "--headlines"
            )
            headlines = [json.loads(line) for line in path.read_bytes().splitlines()]
        report("headlines", headlines, args.binary, args.runs)


if __name__ == "__main__":
    main()
