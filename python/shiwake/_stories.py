"""The estimator for stories."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Column, Config, Path, settings, texts_of, words_of
from ._estimator import Estimator

Labels = NDArray[np.int64]


class Stories(Estimator):
    """Groups texts into stories: one happening with its follow-ups.

    Args:
        tightness: From -1 to 1. Higher makes smaller, stricter stories.
        config: A config file, a preset's name, or a dict of keys.

    Attributes:
        labels_: The story of each text of the last fit; -1 for a missing text.
        stories_: A dict per story of the last fit, with `story`, `title`, `size` and more.
    """

    def __init__(self, tightness: float | None = None, config: Config = None) -> None:
        self.tightness = tightness
        self.config = config

    def _keep(self, file: _native.StoryFile) -> Stories:
        self._stored = file
        now = {
            number: {"story": number, "title": title, "size": size}
            for number, size, title in file.stories()
        }
        known: list[dict[str, Any]] = getattr(self, "stories_", list(now.values()))
        self.stories_ = [
            {**story, **now[story["story"]]} for story in known if story["story"] in now
        ]
        return self

    def _feed(
        self, texts: Column, dates: Column | None, previous: _native.StoryFile | None
    ) -> tuple[_native.Outcome, Labels]:
        checked = texts_of(texts)
        days = words_of("dates", dates, len(checked))
        rows = [row for row, text in enumerate(checked) if text.strip()]
        if not rows and previous is None:
            raise ValueError("texts has no text")
        source = {
            "texts": [checked[row] for row in rows],
            "teach": None,
            "dates": days and [days[row] for row in rows],
        }
        outcome = _native.stories(
            source, settings(self.config, tightness=self.tightness), previous, None
        )
        labels = np.full(len(checked), -1, dtype=np.int64)
        labels[rows] = outcome.story_numbers()
        return outcome, labels

    def _keep_outcome(self, outcome: _native.Outcome, labels: Labels) -> Stories:
        self._stored, self.labels_ = outcome.story_file(), labels
        self.stories_ = json.loads(outcome.summary())["stories"]
        return self

    def fit(self, texts: Column, y: object = None, *, dates: Column | None = None) -> Stories:
        """Finds the stories afresh. `dates` has a day, a time or None for each text."""
        return self._keep_outcome(*self._feed(texts, dates, None))

    def partial_fit(
        self, texts: Column, y: object = None, *, dates: Column | None = None
    ) -> Stories:
        """Carries the stories on. They keep their numbers, and a text fed before counts once."""
        return self._keep_outcome(*self._feed(texts, dates, getattr(self, "_stored", None)))

    def fit_predict(
        self, texts: Column, y: object = None, *, dates: Column | None = None
    ) -> Labels:
        """Fits, and gives `labels_`."""
        return self.fit(texts, dates=dates).labels_

    def predict(self, texts: Column, *, dates: Column | None = None) -> Labels:
        """The stories that `partial_fit` would give, without keeping them."""
        self._require_fit()
        return self._feed(texts, dates, self._stored)[1]

    def rename(self, titles: Mapping[int, str]) -> Stories:
        """Gives titles that last."""
        self._require_fit()
        return self._keep(self._stored.renamed(list(titles.items())))

    def merge(self, *numbers: Any) -> Stories:
        """Joins stories under the oldest of their numbers."""
        self._require_fit()
        joined = [int(number) for number in np.ravel(numbers)]
        self._keep(self._stored.merged(joined))
        if hasattr(self, "labels_"):
            self.labels_ = np.where(np.isin(self.labels_, joined), min(joined), self.labels_)
        return self

    def save(self, path: Path) -> None:
        """Writes the stories file, which the command line reads too."""
        self._require_fit()
        self._stored.save(path)
