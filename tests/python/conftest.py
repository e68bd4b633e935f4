import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def texts():
    """Twenty each of entertainment, the economy and sport."""
    return [path.read_text("utf-8") for path in sorted(ROOT.glob("news/*.txt"))]


@pytest.fixture(scope="session")
def command_line():
    def rows(*arguments):
        command = [Path(os.environ["SHIWAKE"]).resolve(), *map(str, arguments), "--format", "jsonl"]
        return [
            json.loads(line) for line in subprocess.check_output(command, cwd=ROOT).splitlines()
        ]

    return rows
