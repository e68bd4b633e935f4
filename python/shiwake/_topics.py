"""The estimator for topics."""

from __future__ import annotations

import json
import sys
from collections.abc import Mapping
from importlib import import_module
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import (
    Column,
    Config,
    Floats,
    K,
    Path,
    given,
    is_missing,
    is_whole,
    settings,
    texts_of,
    values,
    words_of,
)
from ._estimator import Estimator

Labels = NDArray[np.int64]
UNLABELLED = -1
MAX_NUMBER = 2**31


def whole_labels(teach: Column | None) -> list[int | None] | None:
    """The labels, with None for the unlabelled, if all are whole numbers."""
    labels = [] if teach is None else values("teach", teach)
    if not any(map(is_whole, labels)) or not all(
        is_whole(one) or is_missing(one) for one in labels
    ):
        return None
    found = [None if is_missing(one) or one == UNLABELLED else int(one) for one in labels]
    if any(one is not None and not 0 <= one < MAX_NUMBER for one in found):
        raise ValueError(
            f"teach: a whole number is a topic's number, from 0 to {MAX_NUMBER - 1}, or -1;"
            " shiwake.Categories takes any labels"
        )
    return found


class Topics(Estimator):
    """Sorts texts into topics, or into categories that examples teach it.

    Args:
        k: The number of topics, a range such as `(5, 20)`, or "auto". None takes the config's.
        config: A config file, a preset's name, or a dict such as `{"vocabulary.min_df": 2}`.
        seed: The seed of the search. None takes the config's.
        blend: Set given embeddings beside shiwake's own points, in place of using them alone.
        depth: With 2, split large topics into sub-topics.

    Attributes:
        labels_: Each fitted text's topic; -1 if it has no usable term.
        clusters_: A dict per topic, with `id`, `name`, `keywords`, `subject` and its fit's `size`.
        confidence_: After teaching, the probability that each label is right; NaN otherwise.
        novel_: After teaching, whether each text fits no category.
    """

    def __init__(
        self,
        k: K = None,
        config: Config = None,
        seed: int | None = None,
        blend: bool = False,
        depth: int = 1,
    ) -> None:
        self.k = k
        self.config = config
        self.seed = seed
        self.blend = blend
        self.depth = depth

    def _keep(self, model: _native.Model) -> Topics:
        self._stored = model
        self.clusters_: list[dict[str, Any]] = json.loads(model.clusters())
        if hasattr(self, "labels_"):
            for cluster in self.clusters_:
                cluster["size"] = int((self.labels_ == cluster["id"]).sum())
        return self

    def _keep_outcome(self, outcome: _native.Outcome) -> Topics:
        self.labels_: Labels
        self.labels_, _, self.confidence_, self.novel_ = outcome.columns()
        return self._keep(outcome.model())

    def _fit(
        self, texts: Column, teach: Column | None, embeddings: ArrayLike | None, **asked: Any
    ) -> _native.Outcome:
        checked = texts_of(texts)
        if not checked:
            raise ValueError("texts is empty")
        teach = None if teach is None else values("teach", teach)
        numbers = whole_labels(teach)
        labels = (
            numbers
            or teach
            and [None if is_whole(one) and one == UNLABELLED else one for one in teach]
        )
        source = {"texts": checked, "teach": words_of("teach", labels, len(checked)), "dates": None}
        earlier = set(self.names_) if asked.get("previous") else set()
        usual: dict[str, Any] = {
            "previous": None,
            "split": [],
            "points": False,
            "by": None,
            "subtopics": self.depth > 1,
        }
        asked = {**usual, "teach": None if teach is None else "teach", **asked}
        if asked["previous"] and not any(source["teach"] or ()):
            asked["teach"] = None
        # The k that it was fitted with has been met, and must undo no later edit.
        is_met = asked["previous"] and (asked["split"] or self.k == getattr(self, "_met_k", None))
        k = None if is_met else self.k
        outcome = _native.cluster(
            source, settings(self.config, k, self.seed), given(embeddings, self.blend), asked
        )
        self._keep_outcome(outcome)
        self._met_k = self.k
        if numbers:
            self._number_as_labelled({number for number in numbers if number is not None}, earlier)
        return outcome

    def _number_as_labelled(self, labels: set[int], earlier: set[int]) -> None:
        """Gives each new category its label as its number, and other new topics the next ones."""
        new = {number: name for number, name in self.names_.items() if number not in earlier}
        free = {str(label): label for label in labels - earlier}
        moves = {number: free[name] for number, name in new.items() if name in free}
        first = max([*labels, *earlier, min(new, default=0) - 1]) + 1
        moves.update({number: at for at, number in enumerate(sorted(set(new) - set(moves)), first)})
        self.labels_ = np.array(
            [moves.get(one, one) for one in self.labels_.tolist()], dtype=np.int64
        )
        self._keep(self._stored.renumbered(moves))

    def fit(
        self,
        texts: Column,
        y: object = None,
        *,
        teach: Column | None = None,
        embeddings: ArrayLike | None = None,
    ) -> Topics:
        """Finds the topics.

        `y` is ignored, so that a grid search cannot leak labels. `teach` has a category for each
        text that is an example, and None or -1 for the rest. Whole numbers become the topics'
        numbers. `embeddings` has a row per text.
        """
        self._fit(texts, teach, embeddings)
        return self

    def partial_fit(
        self,
        texts: Column,
        y: object = None,
        *,
        teach: Column | None = None,
        embeddings: ArrayLike | None = None,
    ) -> Topics:
        """Carries the model on: corrects it by `teach`, or fits it again on enough texts.

        Topics keep their numbers, the names that you gave, and their examples.
        """
        self._fit(texts, teach, embeddings, previous=getattr(self, "_stored", None))
        return self

    def fit_predict(
        self,
        texts: Column,
        y: object = None,
        *,
        teach: Column | None = None,
        embeddings: ArrayLike | None = None,
    ) -> Labels:
        """Fits, and gives `labels_`."""
        return self.fit(texts, teach=teach, embeddings=embeddings).labels_

    def fit_transform(
        self,
        texts: Column,
        y: object = None,
        *,
        teach: Column | None = None,
        embeddings: ArrayLike | None = None,
    ) -> Any:
        """Fits, and gives the texts' points."""
        points = self._fit(texts, teach, embeddings, points=True).points()
        assert points is not None
        return self._as_output(points, texts)

    def _place(self, texts: Column, embeddings: ArrayLike | None) -> Any:
        self._require_fit()
        return self._stored.place(texts_of(texts), given(embeddings))

    def predict(self, texts: Column, *, embeddings: ArrayLike | None = None) -> Labels:
        """Each text's topic; -1 if it has no usable term."""
        return self._place(texts, embeddings)[0][0]

    def predict_proba(self, texts: Column, *, embeddings: ArrayLike | None = None) -> Floats:
        """Each text's share in every topic, in the order of `classes_`."""
        return self._place(texts, embeddings)[2]

    def transform(self, texts: Column, *, embeddings: ArrayLike | None = None) -> Any:
        """Each text's point, of length 1, or zeros if it has no usable term."""
        points = self._place(texts, embeddings)[1]
        if points is None:
            raise ValueError(
                "this config has no points: its texts are their rows in the matrix of terms"
            )
        return self._as_output(points, texts)

    def set_output(self, *, transform: str | None = None) -> Topics:
        """Has `transform` give a "pandas" or a "polars" frame, or the "default" array."""
        if transform not in (None, "default", "pandas", "polars"):
            raise ValueError(f"transform is {transform!r}; give default, pandas or polars")
        if transform is not None:
            self._output = transform
        return self

    def _as_output(self, points: Floats, texts: Column) -> Any:
        sklearn = sys.modules.get("sklearn")
        usual = sklearn.get_config()["transform_output"] if sklearn else "default"
        kind, names = (
            getattr(self, "_output", usual),
            [f"topics{at}" for at in range(points.shape[1])],
        )
        if kind == "pandas":
            index = getattr(texts, "index", None)
            return import_module(kind).DataFrame(points, None if callable(index) else index, names)
        return (
            points
            if kind == "default"
            else import_module(kind).DataFrame(points, names, orient="row")
        )

    def score(
        self,
        texts: Column,
        y: object = None,
        *,
        sample_weight: ArrayLike | None = None,
        embeddings: ArrayLike | None = None,
    ) -> float:
        """The mean cosine between a text and its topic's centre. It always rises with k."""
        fits = np.nan_to_num(self._place(texts, embeddings)[0][1])
        return float(
            np.average(fits, weights=None if sample_weight is None else np.asarray(sample_weight))
        )

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        """A name for each column of `transform`."""
        return np.array([f"topics{at}" for at in range(self.transform([]).shape[1])], dtype=object)

    @property
    def names_(self) -> dict[int, str]:
        """Each topic's name, by its number."""
        return {cluster["id"]: cluster["name"] for cluster in self.clusters_}

    @property
    def classes_(self) -> Labels:
        """The topics' numbers, ascending."""
        return np.array(sorted(self.names_), dtype=np.int64)

    def rename(self, names: Mapping[Any, str]) -> Topics:
        """Gives names that last, as in `{3: "決算", "3.1": "増益"}`."""
        self._require_fit()
        return self._keep(
            self._stored.renamed([(str(number), name) for number, name in names.items()])
        )

    def drop_keyword(self, word: str, number: int | None = None) -> Topics:
        """Drops a keyword for good, from one topic or from all."""
        self._require_fit()
        return self._keep(self._stored.without_keyword(word, number))

    def merge(self, *numbers: Any) -> Topics:
        """Joins topics into one."""
        self._require_fit()
        joined = [int(number) for number in np.ravel(numbers)]
        self._keep(self._stored.merged(joined))
        if hasattr(self, "labels_"):
            (kept,) = set(joined) & set(self.names_)
            self.labels_ = np.where(np.isin(self.labels_, joined), kept, self.labels_)
        return self._keep(self._stored)

    def drop(self, *numbers: Any) -> Topics:
        """Takes topics out, with their examples. Their texts' `labels_` become -1."""
        self._require_fit()
        dropped = [int(number) for number in np.ravel(numbers)]
        model = self._stored.without(dropped)
        if hasattr(self, "labels_"):
            self.labels_ = np.where(np.isin(self.labels_, dropped), UNLABELLED, self.labels_)
        return self._keep(model)

    def split(self, number: int, texts: Column, *, embeddings: ArrayLike | None = None) -> Topics:
        """Divides a topic in two, by these texts. A model holds none of its own."""
        self._require_fit()
        self._fit(texts, None, embeddings, previous=self._stored, split=[number])
        return self

    def save(self, path: Path) -> None:
        """Writes the model, which the command line reads too."""
        self._require_fit()
        self._stored.save(path)
