"""Pack IPADIC's sources into the archive that the tokenizer crate compiles.

    apt-get install mecab-ipadic
    python tools/pack_ipadic.py /usr/share/mecab/dic/ipadic crates/tokenizer/assets/ipadic.tar.xz

Saved models depend on this dictionary's segmentation, so the archive is frozen.
"""

import argparse
import io
import tarfile
from pathlib import Path

DEFINITIONS = ("char.def", "unk.def", "matrix.def")


def lexicon(folder: Path) -> str:
    """Every entry that can win, with its tag and, where it differs, its base form.

    Of entries with one surface and one pair of context ids, only the cheapest is ever on
    a best path. Leaving the others out makes lattices smaller and changes no token.
    """
    cheapest: dict[tuple[str, ...], list[str]] = {}
    for path in sorted(folder.glob("*.csv")):
        for line in path.read_text(encoding="euc_jp").rstrip("\n").split("\n"):
            *row, _, _, base = line.split(",")[:11]
            row.append("*" if base == row[0] else base)
            key = tuple(row[:3])
            if key not in cheapest or int(row[3]) < int(cheapest[key][3]):
                cheapest[key] = row
    return "".join(",".join(row) + "\n" for row in cheapest.values())


def read_lexicon(archive: Path) -> list[list[str]]:
    """The rows of a packed archive: surface, two context ids, cost, four tags and base form."""
    with tarfile.open(archive) as files:
        member = files.extractfile("lexicon.csv")
        assert member is not None
        return [line.split(",") for line in member.read().decode().rstrip("\n").split("\n")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path, help="IPADIC's sources, in EUC-JP")
    parser.add_argument("archive", type=Path)
    args = parser.parse_args()

    files = {name: (args.sources / name).read_text(encoding="euc_jp") for name in DEFINITIONS}
    files["lexicon.csv"] = lexicon(args.sources)
    with tarfile.open(args.archive, "w:xz") as archive:
        for name, text in files.items():
            data = text.encode()
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))


if __name__ == "__main__":
    main()
