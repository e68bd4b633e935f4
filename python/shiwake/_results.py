"""What the calls on tables give."""

from __future__ import annotations

import json
import numbers
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from . import _native
from ._arguments import Floats, Path
from ._frames import Row, Table
from ._stories import Stories
from ._topics import Topics

SHOWN_ROWS = 30


class Result:
    def __init__(self, outcome: _native.Outcome, table: Table) -> None:
        self._outcome, self._table = outcome, table

    @cached_property
    def summary(self) -> Row:
        """All but the rows, as `--format json` has it."""
        return json.loads(self._outcome.summary())

    def _rows(self) -> list[Row]:
        return [json.loads(row) for row in self._outcome.rows()]

    @cached_property
    def documents(self) -> Any:
        """A row per article: the caller's frame with the result's columns, or else a new frame."""
        rows = self._rows()
        names = list(rows[0]) if rows else []
        # A row has the result's fields, then its title and its input's, and last its subject.
        own = names[: names.index("title")] if "title" in names else []
        has_subject = "subject" in names and "subject" not in getattr(
            self._table.frame, "columns", ()
        )
        return self._table.with_results(
            rows, {*own, *(["subject"] if has_subject else [])} - {"id"}
        )

    def write(
        self,
        path: Path,
        *,
        lang: str | None = None,
        full_text: bool = False,
        columns: Sequence[str] = (),
    ) -> None:
        """Writes the report (.html), the workbook (.xlsx), or .csv, .tsv, .json, .jsonl or .txt.

        `lang` is "ja" or "en". A report holds excerpts unless `full_text`, and your `columns`.
        """
        self._outcome.write(
            path, lang, full_text, [columns] if isinstance(columns, str) else list(columns)
        )

    def _overview(self) -> tuple[str, list[str], list[Row]]:
        raise NotImplementedError

    def _repr_html_(self) -> str:
        caption, header, rows = self._overview()

        def text(value: object) -> str:
            if isinstance(value, list):
                return " ".join(value)
            return (
                f"{value:.3f}" if isinstance(value, float) else "" if value is None else str(value)
            )

        cells = [[text(row[name]) for name in header] for row in rows[:SHOWN_ROWS]]
        return _native.html_table(
            caption + (f"; the first {SHOWN_ROWS}" if len(rows) > SHOWN_ROWS else ""), header, cells
        )

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._overview()[0]}>"


class TopicResult(Result):
    """Articles that have been sorted into topics."""

    @property
    def clusters(self) -> Any:
        """A row per topic."""
        names = ("id", "name", "size", "subject", "keywords")
        return self._table.of_rows(
            [{name: cluster[name] for name in names} for cluster in self.summary["clusters"]]
        )

    @property
    def points(self) -> Floats:
        """A row per article, if `points=True` was given."""
        points = self._outcome.points()
        if points is None:
            raise ValueError("the points were not kept; give points=True")
        return points

    @cached_property
    def model(self) -> Topics:
        """The fitted estimator, to predict with, edit or continue."""
        return Topics()._keep_outcome(self._outcome)

    def save(self, path: Path) -> None:
        """Writes `model`."""
        self.model.save(path)

    def explain(self, id: object) -> Row:
        """Why the article of this id is where it is."""
        return json.loads(self._outcome.explain(str(id)))

    def similar(
        self, query: int | str | None = None, n: int = 10, *, text: str | None = None
    ) -> Any:
        """The `n` articles nearest to the one at a position or of an id, or to a `text`."""
        position = int(query) if isinstance(query, numbers.Integral) else None
        if (query is None) == (text is None) or (position or 0) < 0:
            raise ValueError("give either a position or an id as query, or a text")
        rows = json.loads(self._outcome.similar(position, str(text or query), text is not None, n))
        near = self._table.of_rows(rows)
        if self._table.library == "pandas" and self._table.frame is not None:
            places = self._table.positions(self._rows()) if self._table.is_selected else None
            at = [places[row["position"]] if places else row["position"] for row in rows]
            near.index = self._table.frame.index[at]
        return near

    def _overview(self) -> tuple[str, list[str], list[Row]]:
        clusters = self.summary["clusters"]
        return (
            f"{self.summary['articles']} articles in {len(clusters)} topics",
            ["id", "name", "size", "subject", "keywords"],
            clusters,
        )


class StoryResult(Result):
    """Articles that have been grouped into stories. A row with no text has the story -1."""

    def _rows(self) -> list[Row]:
        rows = super()._rows()
        for row in rows:
            if not row["title"]:
                row.update({name: None for name in row if name.startswith("story_")}, story=-1)
        return rows

    @property
    def stories(self) -> Any:
        """A row per story, those that most outlets took up first."""
        return self._table.of_rows([story for story in self.summary["stories"] if story["title"]])

    @cached_property
    def model(self) -> Stories:
        """The fitted estimator, to edit or continue."""
        return Stories()._keep_outcome(
            self._outcome, np.array([row["story"] for row in self._rows()], dtype=np.int64)
        )

    def save(self, path: Path) -> None:
        """Writes the stories file."""
        self.model.save(path)

    def _overview(self) -> tuple[str, list[str], list[Row]]:
        told = [story for story in self.summary["stories"] if story["size"] > 1]
        return (
            f"{self.summary['articles']} articles, {len(told)} stories",
            ["story", "title", "size", "status", "first_day", "last_day"],
            told,
        )


class Evaluation(Result):
    """Scores against labels."""

    @property
    def scores(self) -> dict[str, float]:
        """Each score's mean over the seeds."""
        return {metric: self.summary[metric] for metric in self.summary["spread"]}

    @property
    def passed(self) -> bool:
        """Whether no minimum and no baseline was missed."""
        return self.summary["gate"] is None or self.summary["gate"]["passed"]

    @property
    def labels(self) -> Any:
        """A row per label, with its precision and recall."""
        return self._table.of_rows(self.summary["by_label"])

    def save_baseline(self, path: Path) -> None:
        """Writes a baseline that holds later runs to this one."""
        self._outcome.save(path)

    def _overview(self) -> tuple[str, list[str], list[Row]]:
        scores = ", ".join(f"{metric} {score:.3f}" for metric, score in self.scores.items())
        return scores, ["label", "articles", "precision", "recall"], self.summary["by_label"]


class Comparison(Result):
    """Configs in order of merit."""

    @cached_property
    def documents(self) -> Any:
        """The same as `runs`."""
        return self._table.of_rows(self._rows())

    @property
    def runs(self) -> Any:
        """A row per run, best first."""
        return self.documents

    def write_best(self, path: Path) -> None:
        """Writes the winner as a config file."""
        self._outcome.save(path)

    def _overview(self) -> tuple[str, list[str], list[Row]]:
        metrics, runs = self.summary["metrics"], self.summary["runs"]
        rows = [
            {**run, **{metric: run["scores"][metric]["mean"] for metric in metrics}} for run in runs
        ]
        return (
            f"{len(runs)} runs, ranked by {self.summary['ranked_by']}",
            ["rank", "name", "k", *metrics],
            rows,
        )
