"""Wall time and peak memory of one command. Needs Linux or macOS."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

RELEASE_BINARY = str(Path(__file__).resolve().parent.parent / "target/release/shiwake")


@dataclass(frozen=True)
class Measurement:
    seconds: float
    megabytes: float  # of the largest single process
    stderr: str


def measure(command: list[str], stdin: Path | None = None) -> Measurement:
    # These pin numpy to slow kernels, which would flatter shiwake.
    environment = {key: value for key, value in os.environ.items() if "OPENBLAS" not in key}
    with open(stdin or os.devnull, "rb") as source:
        started = time.perf_counter()
        process = subprocess.Popen(
            command,
            stdin=source,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            env=environment,
        )
        assert process.stderr is not None
        stderr = process.stderr.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{stderr}")
    unit = 1 if sys.platform == "darwin" else 1024
    return Measurement(seconds, usage.ru_maxrss * unit / 2**20, stderr)
