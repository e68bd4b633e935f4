"""The estimator for topics."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import Column, Config, Floats, K, Path, given, settings, texts_of, words_of
from ._estimator import Estimator

Labels = NDArray[np.int64]


class Topics(Estimator):
    """Sorts texts into topics, or into categories that examples teach it.

    Args:
        k: The number of topics, a range such as `(5, 20)`, or "auto".
        config: A config file, a preset's name, or a dict such as `{"vocabulary.min_df": 2}`.
        seed: The seed of the search.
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
        k: K = "auto",
        config: Config = None,
        seed: int = 0,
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
        source = {"texts": checked, "teach": words_of("teach", teach, len(checked)), "dates": None}
        usual: dict[str, Any] = {
            "previous": None,
            "split": [],
            "points": False,
            "by": None,
            "subtopics": self.depth > 1,
        }
        asked = {**usual, "teach": None if teach is None else "teach", **asked}
        k = "auto" if asked["split"] else self.k
        outcome = _native.cluster(
            source, settings(self.config, k, self.seed), given(embeddings, self.blend), asked
        )
        self._keep_outcome(outcome)
        return outcome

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
        text that is an example, and None for the rest. `embeddings` has a row per text.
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
        """As `fit`, but topics keep their numbers, the names that you gave, and their examples."""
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
    ) -> Floats:
        """Fits, and gives the texts' points."""
        points = self._fit(texts, teach, embeddings, points=True).points()
        assert points is not None
        return points

    def _place(self, texts: Column, embeddings: ArrayLike | None) -> Any:
        self._require_fit()
        return self._stored.place(texts_of(texts), given(embeddings))

    def predict(self, texts: Column, *, embeddings: ArrayLike | None = None) -> Labels:
        """Each text's topic; -1 if it has no usable term."""
        return self._place(texts, embeddings)[0][0]

    def predict_proba(self, texts: Column, *, embeddings: ArrayLike | None = None) -> Floats:
        """Each text's share in every topic, in the order of `classes_`."""
        return self._place(texts, embeddings)[2]

    def transform(self, texts: Column, *, embeddings: ArrayLike | None = None) -> Floats:
        """Each text's point, of length 1, or zeros if it has no usable term."""
        points = self._place(texts, embeddings)[1]
        if points is None:
            raise ValueError(
                "this config has no points: its texts are their rows in the matrix of terms"
            )
        return points

    def score(
        self, texts: Column, y: object = None, *, embeddings: ArrayLike | None = None
    ) -> float:
        """The mean cosine between a text and its topic's centre. It always rises with k."""
        return float(np.nan_to_num(self._place(texts, embeddings)[0][1]).mean())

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

    def split(self, number: int, texts: Column, *, embeddings: ArrayLike | None = None) -> Topics:
        """Divides a topic in two, by these texts. A model holds none of its own."""
        self._require_fit()
        self._fit(texts, None, embeddings, previous=self._stored, split=[number])
        return self

    def save(self, path: Path) -> None:
        """Writes the model, which the command line reads too."""
        self._require_fit()
        self._stored.save(path)
