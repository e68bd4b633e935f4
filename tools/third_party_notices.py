"""Print the licences of the crates that are linked into the binary, on any platform.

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
NOTICE_FILE = re.compile(r"(licen[cs]e|copying|copyright|notice|unlicense)", re.IGNORECASE)


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], encoding="utf-8")


def linked_packages() -> list[dict[str, Any]]:
    targets = [f"--target={target}" for target in TARGETS]
    tree = cargo("tree", "-e", "normal,no-proc-macro", "--prefix=none", *targets)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    packages = json.loads(cargo("metadata", "--format-version=1"))["packages"]
    return [p for p in packages if p["source"] and (p["name"], f"v{p['version']}") in linked]


def notices(package: dict[str, Any]) -> list[str]:
    folder = Path(package["manifest_path"]).parent
    files = sorted(p for p in folder.iterdir() if p.is_file() and NOTICE_FILE.match(p.name))
    # Where there is a choice, shiwake takes MIT, and the other texts add nothing.
    has_choice = " AND " not in (package["license"] or "")
    mit = [path for path in files if "MIT" in path.name.upper() and has_choice]
    texts = [path.read_text(encoding="utf-8", errors="replace").strip() for path in mit or files]
    source = package["repository"] or package["homepage"]
    return texts or [f"Copyright its authors, under {package['license']}. See {source}"]


def main() -> None:
    users = defaultdict(list)
    for package in sorted(linked_packages(), key=lambda package: package["name"]):
        for text in notices(package):
            users[text].append(package["name"])
    sections = [
        f"{'=' * 72}\n{', '.join(dict.fromkeys(names))}\n\n{text}\n"
        for text, names in users.items()
    ]
    sys.stdout.buffer.write("\n".join(["Rust crates in shiwake\n", *sections]).encode())


if __name__ == "__main__":
    main()
