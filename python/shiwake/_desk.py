"""A desk: a folder that keeps every article, its story, and your decisions."""

from __future__ import annotations

import json
import os
import pathlib
import re
from collections.abc import Iterable, Mapping, Sequence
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


def _texts(given: Any) -> list[str]:
    """One name or path, or several."""
    is_one = isinstance(given, (str, os.PathLike))
    return [] if given is None else [os.fspath(one) for one in ([given] if is_one else given)]


def _selection(story: Any, article: Any, selection: Mapping[str, Any]) -> Row:
    if unknown := set(selection) - {"match", "since", "until", "where", "watch"}:
        raise TypeError(f"unexpected argument {min(unknown)!r}")
    reading = reading_of({key: value for key, value in selection.items() if key != "watch"})
    reading["where"] += [("watch", name) for name in _texts(selection.get("watch"))]
    for column, given in (("story", story), ("article", article)):
        if given is not None:
            numbers = _numbers(column, given)
            if not numbers:
                raise ValueError(f"{column} is empty, and would select nothing")
            reading["where"] += [(column, str(number)) for number in numbers]
    return reading


def _cell(value: Any) -> str | None:
    return None if isinstance(value, (list, dict, np.ndarray)) else word_for(value)


def _decision(told: tuple[str, str]) -> Row:
    sentence, decision = told
    note(sentence, False)
    return {"description": sentence, **json.loads(decision)}


class Desk:
    """The desk in the folder `path`. It is the command line's, and both may use it at once.

    Each method is one transaction. Those that select take `watch`, `match`, `since`, `until` and
    `where`.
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
        numbers = _numbers("articles", articles)
        return _decision(self._desk.move_articles(numbers, word_for(to) or ""))

    def split(self, story: int) -> Row:
        """Divides a story where its articles differ most. The new story's number is in `made`."""
        return _decision(self._desk.split(*_numbers("story", story)))

    def mark(self, table: Any, **reading: Any) -> Row:
        """Corrects the desk as a file, a frame or a list of dicts says.

        It has `article`, and either `watch` and `mark` (yes or no), or `story`.
        """
        if isinstance(table, (str, os.PathLike)):
            return _decision(self._desk.mark(table, reading_of(reading)))
        if hasattr(table, "columns"):
            names = list(table.columns)
            table = [dict(zip(names, row)) for row in zip(*(values(n, table[n]) for n in names))]
        rows = [{str(name): _cell(cell) for name, cell in row.items()} for row in table]
        return _decision(self._desk.mark_rows(json.dumps(rows)))

    def brief(
        self,
        output: Path | Iterable[Path] | None = None,
        *,
        form: str = "md",
        sent: bool = False,
        again: bool = False,
        lang: str | None = None,
        story: Any = None,
        article: Any = None,
        **selection: Any,
    ) -> str:
        """What has arrived since the last brief that was `sent`, as md, html, text or json.

        It is also written to each `output`: a .md, .html, .txt or .xlsx file. `again` first takes
        back the last sending.
        """
        chosen = _selection(story, article, selection)
        return self._desk.brief(chosen, (_texts(output), form, lang), sent, again)

    def watch(
        self,
        name: str,
        *,
        always: str | None = None,
        never: str | None = None,
        words: str | Iterable[str] | None = None,
        follow: Any = (),
        unfollow: Any = (),
        clippings: Any = None,
        rename: str | None = None,
        position: int | None = None,
        **reading: Any,
    ) -> Row:
        """Adds or changes a watch in `desk.toml`, and gives it.

        It follows the stories in `follow`. Past `clippings` are a frame, texts or a path.
        """
        edit = {
            "always": always,
            "never": never,
            "words": words.split() if isinstance(words, str) else words and list(words),
            "follow": _numbers("follow", follow),
            "unfollow": _numbers("unfollow", unfollow),
            "rename": rename,
            "position": position,
        }
        if reading and clippings is None:
            raise TypeError(f"unexpected argument {min(reading)!r}")
        source = None if clippings is None else Table(clippings, reading).source
        watch: Row = json.loads(self._desk.set_watch(name, json.dumps(edit), source))
        return watch

    def remove_watch(self, name: str) -> None:
        """Takes a watch out of `desk.toml`. Its marks return if a watch gets its name again."""
        self._desk.remove_watch(name)

    def watches(self) -> Sequence[Row]:
        """Each watch with its picks and marks by week, and its precision and recall."""
        found: Sequence[Row] = json.loads(self._desk.watches())
        return found

    def sources(self, *, add: Any = None, remove: Any = None) -> Sequence[Row]:
        """Changes the sources in `desk.toml`, and gives each with when it last worked."""
        found: Sequence[Row] = json.loads(self._desk.sources(_texts(add), _texts(remove)))
        return found

    def evaluate(
        self, data: Any, labels: str, *, minimums: Mapping[str, float] | None = None, **reading: Any
    ) -> Row:
        """Scores the watches' rules and words against a column of watches' names."""
        least = [f"{metric}={value}" for metric, value in (minimums or {}).items()]
        scores: Row = json.loads(self._desk.evaluate(Table(data, reading).source, labels, least))
        return scores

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
