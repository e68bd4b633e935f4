"""A desk: a folder that keeps every article, its story, and your decisions."""

from __future__ import annotations

import json
import os
import pathlib
import re
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from . import _native
from ._arguments import Path, values, word_for
from ._calls import stories
from ._frames import Row, Table, reading_of
from ._messages import note
from ._results import StoryResult

SOURCE = re.compile(r"https?://\S+|[^\n]*\.[a-z]{2,5}|[./~]*/[^\n]*", re.IGNORECASE)
LISTED = ("article", "id", "story", "story_title", "story_size", "routine", "title", "date")

_MARK_COLUMNS = ("article", "story", "listed_story")


class SourceError(OSError):
    """Some sources could not be read. The others were kept, and `update` says what they brought."""

    def __init__(self, message: str, update: Row | None = None) -> None:
        super().__init__(message)
        self.update = update


def _numbers(name: str, given: Any) -> list[int]:
    numbers = np.ravel(given if np.isscalar(given) else list(given)).tolist()
    words = [word_for(number) or "" for number in numbers]
    if not all(word.isdecimal() for word in words):
        raise ValueError(f"{name} must be whole numbers, not {given!r}")
    return [int(word) for word in words]


def _selection(story: Any, article: Any, selection: Mapping[str, Any]) -> Row:
    if unknown := set(selection) - {"match", "since", "until", "where"}:
        raise TypeError(f"unexpected argument {min(unknown)!r}")
    reading = reading_of(selection)
    for column, given in (("story", story), ("article", article)):
        if given is not None:
            numbers = _numbers(column, given)
            if not numbers:
                raise ValueError(f"{column} is empty, and would select nothing")
            reading["where"] += [(column, str(number)) for number in numbers]
    return reading


def _decision(told: tuple[str, str]) -> Row:
    sentence, decision = told
    note(sentence, False)
    return {"description": sentence, **json.loads(decision)}


class Desk:
    """The desk in the folder `path`. It is the command line's, and both may use it at once.

    Each method is one transaction. Those that select take `match`, `since`, `until` and `where`.
    """

    def __init__(self, path: Path) -> None:
        self.path = pathlib.Path(path).expanduser().absolute()

    def __fspath__(self) -> str:
        return str(self.path)

    def __repr__(self) -> str:
        return f"Desk({str(self.path)!r})"

    @property
    def _desk(self) -> _native.Desk:
        return _native.Desk(self.path)

    def init(self, stories: Path | None = None) -> Desk:
        """Starts the desk. It carries on the numbers and names of a `stories` file."""
        self._desk.init(stories)
        return self

    def update(self, data: Any = None, *more: Path, **reading: Any) -> Row:
        """Takes in a data frame, texts, paths or feeds' URLs, or else the sources in `desk.toml`.

        Gives the counts `added`, `edited` and `known`, and the top `stories` that grew.

        Raises:
            SourceError: If a source failed, after the others were kept.
        """
        sources = [data, *more] if more else [] if data is None else data
        is_list = isinstance(sources, (list, tuple)) and len(sources) > 0
        if more or data is None or is_list and all(map(_is_source, sources)):
            paths = [os.path.expanduser(source) for source in sources]
            source = {"paths": paths, "reading": reading_of(reading)}
        else:
            source = Table(data, reading).source
        update: Row = json.loads(self._desk.update(source))
        if update["failed"]:
            raise SourceError("\n".join(failure["message"] for failure in update["failed"]), update)
        return update

    def list(self, *, story: Any = None, article: Any = None, **selection: Any) -> Any:
        """A row per selected article, oldest first: a data frame, or else a list of dicts."""
        rows = self._desk.rows(_selection(story, article, selection))
        return Table(self.path, {}).of_rows([json.loads(row) for row in rows], LISTED)

    def write(
        self, path: Path, *, story: Any = None, article: Any = None, **selection: Any
    ) -> None:
        """Writes that list as .xlsx, .csv, .tsv, .json, .jsonl or .txt."""
        self._desk.write(_selection(story, article, selection), path)

    def stories(self, **options: Any) -> StoryResult:
        """The stories of the selected articles, to read or to write as a front page."""
        return stories(self.path, **options)

    def rename(self, titles: Mapping[int, str]) -> Row:
        """Gives stories titles that last."""
        return _decision(self._desk.rename(list(zip(_numbers("stories", titles), titles.values()))))

    def merge(self, *numbers: Any) -> int:
        """Joins stories under the oldest of their numbers, which it gives."""
        return self._desk.merge(_numbers("stories", numbers))

    def move(self, articles: int | Iterable[int], to: int | str = "new") -> Row:
        """Moves articles to the story `to`, or together to a new one, whose number is in `made`."""
        story = "new one" if to == "new" else word_for(to) or ""
        return _decision(
            self._desk.move_articles([(n, story) for n in _numbers("articles", articles)])
        )

    def split(self, story: int) -> Row:
        """Divides a story where its articles differ most. The new story's number is in `made`."""
        return _decision(self._desk.split(*_numbers("story", story)))

    def mark(self, table: Any, **reading: Any) -> Row:
        """Moves articles as a file, a frame or a list of dicts says, by `article` and `story`."""
        if isinstance(table, (str, os.PathLike)):
            return _decision(self._desk.mark(table, reading_of(reading)))
        if hasattr(table, "columns"):
            names = [name for name in _MARK_COLUMNS if name in list(table.columns)]
            columns = (values(name, table[name]) for name in names)
            table = [dict(zip(names, cells)) for cells in zip(*columns)] if names else [{}]
        try:
            marked = [
                (row["article"], word_for(row["story"]), word_for(row.get("listed_story")))
                for row in table
            ]
        except KeyError:
            raise ValueError("the table needs the columns article and story") from None
        moves = [
            (_numbers("article", article)[0], story)
            for article, story, listed in marked
            if story and story != listed
        ]
        return _decision(self._desk.move_articles(moves))

    def undo(self) -> Row:
        """Takes back the last rename, merge, move, split or mark, and gives it."""
        return _decision(self._desk.undo())

    def remove(self, *, story: Any = None, article: Any = None, **selection: Any) -> int:
        """Deletes the selected articles for good, and gives their number."""
        return self._desk.remove(_selection(story, article, selection))


def _is_source(item: object) -> bool:
    """Whether it is a path or an address. Other strings in a list are texts."""
    if not isinstance(item, str):
        return isinstance(item, os.PathLike)
    return bool(SOURCE.fullmatch(item)) or os.path.exists(os.path.expanduser(item))
