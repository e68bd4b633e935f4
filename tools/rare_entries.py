"""List the short IPADIC entries that nearly never win, which the current dictionary leaves out.

    python tools/rare_entries.py crates/tokenizer/assets CORPUS...

An entry such as the verb stem い is weighed at every い in a text, and chosen at almost none. Each
CORPUS is a folder of .txt files or a .jsonl file with `text`. Only counts are taken from them.
No word loses its last entry, and a noun with a kanji or katakana in it loses none.
Saved models depend on this file: a list that trims more needs a setting of its own.
"""

import argparse
import json
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import fugashi
import ipadic
from pack_ipadic import read_lexicon

# An entry goes if its letters stand this many times in the corpora for each time that it wins.
PLACES_PER_WIN = 1000
MAX_LETTERS = 2
HIRAGANA = re.compile(r"[ぁ-ゖ]+")


def texts(corpus: Path) -> Iterator[str]:
    if corpus.is_dir():
        yield from (path.read_text("utf-8") for path in sorted(corpus.rglob("*.txt")))
    else:
        with corpus.open(encoding="utf-8") as lines:
            yield from (json.loads(line)["text"] for line in lines)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("assets", type=Path)
    parser.add_argument("corpora", type=Path, nargs="+")
    args = parser.parse_args()

    entry_format = r"%m,%phl,%phr\\n"
    tagger = fugashi.GenericTagger(f"{ipadic.MECAB_ARGS} -O '' -F {entry_format} -U {entry_format}")
    wins: Counter[str] = Counter()
    places: Counter[str] = Counter()
    for corpus in args.corpora:
        for text in texts(corpus):
            text = unicodedata.normalize("NFKC", text)
            wins.update(tagger.parse(text).split("\n"))
            for size in range(1, MAX_LETTERS + 1):
                places.update(text[at : at + size] for at in range(len(text) - size + 1))

    entries = defaultdict(list)
    spared = set()
    for row in sorted(read_lexicon(args.assets / "ipadic.tar.xz"), key=lambda row: int(row[3])):
        surface, key = row[0], ",".join(row[:3])
        entries[surface].append(key)
        # 日新 is rare beside 朝日新聞, and still a name wherever it stands alone.
        if row[4] == "名詞" and len(surface) > 1 and not HIRAGANA.fullmatch(surface):
            spared.add(key)
    rare = set()
    for surface, keys in entries.items():
        spared.add(max(keys, key=lambda key: wins[key]))
        rare |= {key for key in keys if (wins[key] + 0.5) * PLACES_PER_WIN < places[surface]}
    rare -= spared
    (args.assets / "rare-entries.csv").write_bytes("".join(f"{k}\n" for k in sorted(rare)).encode())
    print(f"{len(rare)} entries, from {places.total() // MAX_LETTERS} letters")


if __name__ == "__main__":
    main()
