"""Data frames in and out. Neither pandas nor polars is imported unless it is wanted."""

from __future__ import annotations

import json
import math
import os
from collections.abc import Iterable, Mapping
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import numpy as np

from ._arguments import is_missing, texts_of, values, word_for
from ._messages import note

Row = dict[str, Any]
READING = (
    "text_column",
    "title_column",
    "id_column",
    "date_column",
    "url_column",
    "outlet_column",
    "sheet",
    "encoding",
    "input_format",
    "zone",
    "separator",
    "skip_bad",
    "match",
    "since",
    "until",
    "where",
)
MAX_NUMBERS = 16


def cell(value: object) -> object:
    """A value as JSON holds it."""
    if isinstance(value, np.generic) and not isinstance(value, np.datetime64):
        value = value.item()
    if isinstance(value, (str, bool, int)):
        return value
    if is_missing(value):
        return None
    if isinstance(value, (bytes, bytearray)):
        return value.decode("utf-8-sig")
    if isinstance(value, Mapping):
        return {str(key): cell(inner) for key, inner in value.items()}
    if isinstance(value, (list, tuple, set, np.ndarray)):
        return [cell(item) for item in value]
    is_fraction = isinstance(value, float) and math.isfinite(value) and not value.is_integer()
    return value if is_fraction else word_for(value)


def is_vector(value: object) -> bool:
    """Whether a cell is a long list of numbers, which would be most of a table and say nothing."""
    return (
        isinstance(value, (list, tuple, np.ndarray))
        and len(value) > MAX_NUMBERS
        and isinstance(value[0], (float, np.floating))
    )


def cells_of(name: str, column: Any) -> list[object]:
    """A column's cells. A note names one that cannot be passed on."""
    given = values(name, column)
    try:
        if not any(map(is_vector, given)):
            return [cell(value) for value in given]
        note(f"the column {name} holds vectors, and is not read; `embeddings` takes them", False)
    except UnicodeDecodeError:
        raise ValueError(
            f"the column {name} holds bytes that are not UTF-8; decode it, or drop it"
        ) from None
    return [None] * len(given)


def index_columns(data: Any) -> dict[str, Any]:
    """The levels of a pandas index that say something: those with a name, and dates."""
    index = getattr(data, "index", None)
    found = {}
    for level, name in enumerate(getattr(index, "names", ())):
        labels = data.index.get_level_values(level)
        if name is not None or hasattr(labels, "to_period") or hasattr(labels, "to_timestamp"):
            found["date" if name is None else str(name)] = labels
    return found


def reading_of(given: Mapping[str, Any]) -> Row:
    """The arguments that say how to read and what to select, as the native module takes them."""
    if unknown := set(given) - set(READING):
        raise TypeError(f"unexpected argument {min(unknown)!r}")
    options = {name: given.get(name) for name in READING}
    query, where = options["match"], options["where"] or {}
    if isinstance(where, str) and "=" in where:
        where = dict([where.split("=", 1)])
    if not isinstance(where, Mapping) or not (query is None or isinstance(query, str)):
        raise TypeError("match must be a string, and where a dict from column to value")
    pairs = []
    for column, wanted in where.items():
        choices = (
            list(wanted)
            if isinstance(wanted, Iterable) and not isinstance(wanted, str)
            else [wanted]
        )
        if not choices:
            raise ValueError(f"where: {column} has no value, and would select nothing")
        pairs += [(str(column), word_for(choice) or "") for choice in choices]
    days = {
        name: options[name] if isinstance(options[name], str) else word_for(options[name])
        for name in ("since", "until")
    }
    return {**options, **days, "match": [] if query is None else [query], "where": pairs}


class Table:
    """Whatever a call was given: paths, a frame, or a column of texts."""

    def __init__(self, data: Any, reading: Mapping[str, Any]) -> None:
        options = reading_of(reading)
        self.is_selected = any(options[name] for name in ("match", "since", "until", "where"))
        self.library = type(data).__module__.partition(".")[0]
        self.frame = None
        self.source: dict[str, Any]
        paths = [data] if isinstance(data, (str, os.PathLike)) else None
        # A list of strings is texts, so a list of paths must hold `Path` objects.
        if (
            isinstance(data, (list, tuple))
            and data
            and all(isinstance(item, os.PathLike) for item in data)
        ):
            paths = list(data)
        if paths:
            self.source = {
                "paths": [os.path.expanduser(path) for path in paths],
                "reading": options,
            }
        else:
            self._of_memory(data.collect() if type(data).__name__ == "LazyFrame" else data, options)

    def _of_memory(self, data: Any, options: Row) -> None:
        if hasattr(data, "to_frame"):
            self.frame = data.to_frame("text" if data.name in (None, "") else data.name)
            if index_columns(data):
                data, options = self.frame, {**options, "text_column": str(self.frame.columns[0])}
        if not hasattr(data, "columns"):
            self.source = {
                "texts": texts_of(data),
                "teach": None,
                "dates": None,
                "reading": options,
            }
            return
        self.frame, names = data, [str(name) for name in data.columns]
        if len(set(names)) < len(names):
            raise ValueError(f"the table has two columns named {max(names, key=names.count)}")
        given = dict(zip(names, (data[name] for name in data.columns)))
        given.update({name: at for name, at in index_columns(data).items() if name not in given})
        columns = [cells_of(name, column) for name, column in given.items()]
        lines = (
            json.dumps(dict(zip(given, row)), ensure_ascii=False) + "\n" for row in zip(*columns)
        )
        self.source = {"jsonl": "".join(lines).encode("utf-8", "replace"), "reading": options}

    def of_rows(self, rows: list[Row], if_empty: Iterable[str] = ()) -> Any:
        """A frame of the caller's kind, or else of the one that is installed, or else the rows."""
        kinds = (self.library,) if self.library in ("pandas", "polars") else ("pandas", "polars")
        library = next((import_module(kind) for kind in kinds if find_spec(kind)), None)
        names = dict.fromkeys((name for row in rows for name in row) if rows else if_empty)
        columns = {name: [row.get(name) for row in rows] for name in names}
        if library is None:
            return rows
        if library.__name__ == "polars":
            return library.DataFrame(columns, strict=False)
        # Whole numbers with gaps would become floats, and large ids would be rounded.
        has_gaps = {
            name for name, cells in columns.items() if set(map(type, cells)) == {int, type(None)}
        }
        return library.DataFrame(
            {
                name: library.array(cells) if name in has_gaps else cells
                for name, cells in columns.items()
            }
        )

    def with_results(self, rows: list[Row], own: set[str]) -> Any:
        """The caller's frame, index and types untouched, with the result's `own` columns added."""
        if self.frame is None:
            return self.of_rows(rows)
        frame = self.frame
        if self.is_selected:
            kept = self.positions(rows)
            frame = frame[kept] if self.library == "polars" else frame.iloc[kept]
        elif len(rows) != len(frame):
            by_line = {row.get("source_row"): row for row in rows}
            rows = [by_line.get(line, {}) for line in range(1, len(frame) + 1)]
        results = self.of_rows(
            [{name: value for name, value in row.items() if name in own} for row in rows]
        )
        moved = {name: f"input_{name}" for name in frame.columns if name in results.columns}
        if self.library == "polars":
            return frame.rename(moved).hstack(results)
        return frame.rename(columns=moved).assign(
            **{name: results[name].array for name in results.columns}
        )

    def positions(self, rows: list[Row]) -> list[int]:
        """Where each of a result's rows stands in the caller's frame."""
        return [row["source_row"] - 1 if "jsonl" in self.source else row["id"] for row in rows]
