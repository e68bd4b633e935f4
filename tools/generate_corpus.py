"""Write a corpus of any size as JSONL, by recombining the sentences of real articles.

    python tools/generate_corpus.py FOLDER 100000 > large.jsonl
    python tools/generate_corpus.py FOLDER 100000 --headlines > headlines.jsonl

Each article draws from one label: a sub-folder, or a prefix. It also gets made-up words from a
supply that never runs out, so the vocabulary keeps growing as a real archive's does.
"""

import argparse
import json
import random
import re
import sys
from collections import defaultdict
from datetime import date, timedelta
from pathlib import Path

KANA = "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモラリルレロ"
SENTENCES = 8
ARTICLES_PER_DAY = 1000


def made_up_word(number: int) -> str:
    letters = ""
    while number:
        number, digit = divmod(number, len(KANA))
        letters += KANA[digit]
    return f"ヴ{letters}ヌス"


def label_of(path: Path, folder: Path) -> str:
    return path.parent.name if path.parent != folder else path.stem.split("_")[0]


def read_sentences(folder: Path) -> dict[str, list[str]]:
    sentences: dict[str, list[str]] = defaultdict(list)
    for path in sorted(folder.rglob("*.txt")):
        found = re.findall(r"[^。\n]{10,120}。", path.read_text(encoding="utf-8"))
        sentences[label_of(path, folder)] += found
    return sentences


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("articles", type=int)
    parser.add_argument("--headlines", action="store_true", help="a title and no body")
    args = parser.parse_args()

    rng = random.Random(0)
    sentences = read_sentences(args.folder)
    for number in range(args.articles):
        label = rng.choice(list(sentences))
        first, second, *body = rng.choices(sentences[label], k=2 + SENTENCES)
        name = made_up_word(rng.randrange(1, 2 + number))
        row = {"id": number, "label": label, "title": f"{name}、{first[:14]}　{second[-14:-1]}"}
        row["date"] = str(date(2020, 1, 1) + timedelta(number // ARTICLES_PER_DAY))
        if not args.headlines:
            row["text"] = "".join(body) + f"{made_up_word(2 + number)}と{name}が伝えた。"
        sys.stdout.buffer.write(json.dumps(row, ensure_ascii=False).encode() + b"\n")


if __name__ == "__main__":
    main()
