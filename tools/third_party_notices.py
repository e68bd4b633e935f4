"""Print the licences of the crates that are linked into the binary or the wheel, on any platform.

python tools/third_party_notices.py > THIRD-PARTY-NOTICES.txt
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

TARGETS = (
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
)
NOTICE_FILE = re.compile(
    r"(un)?(licen[cs]e|copying|copyright|notice)(?!.*\.(rs|py|c|h)$).*", re.IGNORECASE
)
OTHER_CHOICE = re.compile("apache|unlicense|zlib|boost|0bsd", re.IGNORECASE)
UNLINKED = {"tests", "test", "examples", "benches", "docs", "doc", "resources"}


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], encoding="utf-8")


def linked_packages() -> list[dict[str, Any]]:
    targets = [f"--target={target}" for target in TARGETS]
    tree = cargo("tree", "--workspace", "-e", "normal,no-proc-macro", "--prefix=none", *targets)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    packages = json.loads(cargo("metadata", "--format-version=1"))["packages"]
    return [p for p in packages if p["source"] and (p["name"], f"v{p['version']}") in linked]


def notices(package: dict[str, Any]) -> list[str]:
    folder = Path(package["manifest_path"]).parent
    found = (p for p in folder.rglob("*") if p.is_file() and NOTICE_FILE.fullmatch(p.name))
    # Sub-folders hold the notices of bundled code, such as mimalloc's.
    files = sorted(p for p in found if not UNLINKED.intersection(p.relative_to(folder).parts))
    # Where there is a choice, shiwake takes MIT, and the other texts add nothing.
    has_mit = " AND " not in (package["license"] or "") and any("MIT" in p.name for p in files)
    taken = [path for path in files if not (has_mit and OTHER_CHOICE.search(path.name))]
    return [path.read_text(encoding="utf-8", errors="replace").strip() for path in taken]


def family_notices(package: dict[str, Any], packages: list[dict[str, Any]]) -> list[str]:
    """For a crate that packs no licence file: its repository's, or MIT's text with its authors."""

    def repository(crate: dict[str, Any]) -> str:
        return "/".join((crate["repository"] or crate["name"]).split("/")[:5]).removesuffix(".git")

    siblings = (notices(other) for other in packages if repository(other) == repository(package))
    if texts := next(filter(None, siblings), None):
        return texts
    if "MIT" not in package["license"]:
        sys.exit(f"{package['name']} packs no licence file, and is not under MIT")
    authors = ", ".join(author.split(" <")[0] for author in package["authors"])
    holder = authors or f"the contributors to {repository(package)}"
    terms = Path("LICENSE").read_text(encoding="utf-8")
    return [f"Copyright (c) {holder}\n\n{terms[terms.index('Permission') :].strip()}"]


def main() -> None:
    users = defaultdict(list)
    packages = sorted(linked_packages(), key=lambda package: package["name"])
    for package in packages:
        for text in notices(package) or family_notices(package, packages):
            users[text].append(package["name"])
    sections = [
        f"{'=' * 72}\n{', '.join(dict.fromkeys(names))}\n\n{text}\n"
        for text, names in users.items()
    ]
    sys.stdout.buffer.write("\n".join(["Rust crates in shiwake\n", *sections]).encode())


if __name__ == "__main__":
    main()
