"""Notes as logging records, and progress for whoever is watching."""

from __future__ import annotations

import logging
import sys
import time

LOGGER = logging.getLogger("shiwake")
# A run that is over sooner shows no progress.
PATIENCE_SECONDS = 2.0
WIDTH = 50


def note(text: str, is_warning: bool) -> None:
    LOGGER.log(logging.WARNING if is_warning else logging.INFO, "%s", text)


class Meter:
    """One line on standard error, in a terminal or a notebook."""

    def __init__(self) -> None:
        self.started = time.monotonic()
        self.is_watched = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
        self.line = ""

    def show(self, stage: str, done: int, total: int | None) -> None:
        seconds = time.monotonic() - self.started
        share = f" {100 * done // total}%" if total and done < total else ""
        line = f"shiwake: {stage}{share}, {seconds:.0f} s"
        if self.is_watched and seconds > PATIENCE_SECONDS and line != self.line:
            self.line = line
            print(f"\r{line:{WIDTH}}", end="", file=sys.stderr, flush=True)

    def close(self) -> None:
        if self.line:
            print(f"\r{'':{WIDTH}}\r", end="", file=sys.stderr, flush=True)
