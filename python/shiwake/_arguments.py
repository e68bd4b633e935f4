"""What callers give, in the forms that the native module takes."""

from __future__ import annotations

import json
import numbers
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Optional, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

Path = Union[str, "os.PathLike[str]"]
Config = Union[Path, Mapping[str, Any], None]
K = Union[int, str, range, "tuple[int, int]", None]
Column = Iterable[Any]
Floats = NDArray[np.float32]
Settings = tuple[Optional[str], list[tuple[str, str]]]


def is_missing(value: object) -> bool:
    """None, NaN, and the NaT and NA of numpy and pandas."""
    if isinstance(value, (float, np.floating, np.datetime64)):
        return bool(value != value)
    return value is None or type(value).__name__ in ("NaTType", "NAType")


def values(name: str, column: Column) -> list[Any]:
    """One value per row, from a list, an array, a series, or a table of one column."""
    if (
        isinstance(column, (str, bytes, Mapping, set))
        or not hasattr(column, "__iter__")
        and not hasattr(column, "__array__")
    ):
        raise TypeError(
            f"{name} must have one value per row, as a list does; got one {type(column).__name__}"
        )
    shape = getattr(column, "shape", (None,))
    if len(shape) == 1 and hasattr(column, "__iter__"):
        return column.to_list() if hasattr(column, "to_list") else list(column)
    array = np.asarray(column, dtype=object)
    if array.ndim == 0 or array.size != len(array):
        raise ValueError(f"{name} must be one column, and has the shape {shape}")
    return list(array.ravel())


def texts_of(column: Column) -> list[str]:
    texts = values("texts", column)
    for row, text in enumerate(texts):
        if not isinstance(text, str):
            if not is_missing(text):
                raise TypeError(f"texts: row {row} is of type {type(text).__name__}, not a string")
            texts[row] = ""
    return texts


def word_for(value: object) -> str | None:
    """A label or a date as it would stand in a file. A time keeps its zone."""
    if is_missing(value):
        return None
    # A column of whole numbers with gaps has become floats.
    if isinstance(value, (float, np.floating)) and float(value).is_integer():
        return str(int(value))
    text = str(
        np.datetime_as_string(value, unit="s") if isinstance(value, np.datetime64) else value
    )
    return text if text.strip() else None


def words_of(name: str, column: Column | None, rows: int) -> list[str | None] | None:
    if column is None:
        return None
    words = [word_for(value) for value in values(name, column)]
    if len(words) != rows:
        raise ValueError(f"{name} has {len(words)} rows, and texts has {rows}")
    return words


def is_whole(value: object) -> bool:
    """Whether it is a whole number. A column of those with gaps has become floats."""
    is_number = isinstance(value, numbers.Real) and not isinstance(value, bool)
    return is_number and float(value).is_integer()  # type: ignore[arg-type]


def given(embeddings: ArrayLike | None, blend: bool = False) -> tuple[Floats | None, bool]:
    if embeddings is None:
        return None, False
    try:
        column: Any = embeddings
        is_column = hasattr(column, "dtype") and hasattr(column, "to_list")
        rows = np.asarray(values("embeddings", column) if is_column else column, dtype=np.float32)
    except (TypeError, ValueError) as error:
        raise ValueError(f"embeddings must be numbers, one row per text: {error}") from None
    if rows.ndim != 2:
        raise ValueError(f"embeddings must have one row per text, and has the shape {rows.shape}")
    return np.require(rows, requirements=["C", "A"]), bool(blend)


def literal(value: object) -> str:
    """A value as a config writes it."""
    if isinstance(value, (str, os.PathLike)):
        return json.dumps(os.fspath(value), ensure_ascii=False)
    if isinstance(value, (bool, np.bool_)):
        return str(bool(value)).lower()
    if isinstance(value, Iterable):
        return f"[{', '.join(map(literal, value))}]"
    return str(value)


def entries(config: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in config.items():
        if isinstance(value, Mapping):
            yield from entries(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", literal(value)


def settings(
    config: Config, k: K = None, seed: int | None = None, tightness: float | None = None
) -> Settings:
    """The config with those arguments laid over it that were given."""
    if not (config is None or isinstance(config, (str, os.PathLike, Mapping))):
        raise TypeError(
            f"config must be a path, a preset's name or a dict, not {type(config).__name__}"
        )
    if isinstance(k, (range, tuple, list)) and len(k) > 0:
        k = f"{min(k)}..{max(k)}"
    if isinstance(k, bool) or not (k is None or isinstance(k, (str, numbers.Integral))):
        raise TypeError(f"k must be a whole number, a range or 'auto', not {k!r}")
    own = {
        "clustering.k": k,
        "clustering.seed": seed,
        "stories.tightness": tightness,
    }
    changes = list(entries({key: value for key, value in own.items() if value is not None}))
    if isinstance(config, Mapping):
        return None, [*entries(config), *changes]
    return None if config is None else os.fspath(config), changes
