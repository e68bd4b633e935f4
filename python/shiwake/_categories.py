"""The classifier for the user's own labels."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import Column, Config, Floats, Path, texts_of, values, word_for
from ._estimator import Estimator
from ._topics import Topics


class Categories(Estimator):
    """A scikit-learn classifier of texts. `predict` gives labels of the kind that `fit` was given.

    Args:
        config: A config file, a preset's name, or a dict such as `{"vocabulary.min_df": 2}`.
        blend: Set given embeddings beside shiwake's own points, in place of using them alone.

    Attributes:
        classes_: The labels, sorted.
        topics_: The `Topics` behind it, whose names are the labels.
    """

    _estimator_type = "classifier"

    def __init__(self, config: Config = None, blend: bool = False) -> None:
        self.config = config
        self.blend = blend

    def fit(self, texts: Column, y: Column, *, embeddings: ArrayLike | None = None) -> Categories:
        """Learns the labels in `y`. A text labelled None or NaN only adds to the vocabulary."""
        return self._learn(Topics("auto", self.config, blend=self.blend), {}, texts, y, embeddings)

    def partial_fit(
        self,
        texts: Column,
        y: Column,
        classes: object = None,
        *,
        embeddings: ArrayLike | None = None,
    ) -> Categories:
        """Learns further examples or corrections, from one text on. A new label needs no notice."""
        if not self.__sklearn_is_fitted__():
            return self.fit(texts, y, embeddings=embeddings)
        return self._learn(self.topics_, self._labels, texts, y, embeddings)

    def _learn(
        self,
        topics: Topics,
        known: dict[str, Any],
        texts: Column,
        y: Column,
        embeddings: ArrayLike | None,
    ) -> Categories:
        texts, labels = texts_of(texts), values("y", y)
        if len(labels) != len(texts):
            raise ValueError(f"y has {len(labels)} rows, and texts has {len(texts)}")
        names = [word_for(label) for label in labels]
        by_name = {name.strip(): label for name, label in zip(names, labels) if name is not None}
        by_name.update(known)
        topics.partial_fit(texts, teach=names, embeddings=embeddings)
        if missing := set(by_name) - set(topics.names_.values()):
            raise ValueError(
                f"y: {min(missing)!r} has no text of its own, or differs from another label only in"
                " width or case"
            )
        self.topics_, self._labels = topics, by_name
        self.classes_: NDArray[Any] = np.array(sorted(by_name.values()))
        return self

    def predict_proba(self, texts: Column, *, embeddings: ArrayLike | None = None) -> Floats:
        """Each text's probability for every label, in the order of `classes_`."""
        self._require_fit()
        names = [self.topics_.names_[number] for number in self.topics_.classes_.tolist()]
        columns = [names.index(name) for name in sorted(self._labels, key=self._labels.__getitem__)]
        shares = self.topics_.predict_proba(texts, embeddings=embeddings)[:, columns]
        return shares / shares.sum(axis=1, keepdims=True)

    def predict(self, texts: Column, *, embeddings: ArrayLike | None = None) -> NDArray[Any]:
        """Each text's likeliest label."""
        shares = self.predict_proba(texts, embeddings=embeddings)
        return self.classes_[shares.argmax(axis=1)]

    def score(
        self,
        texts: Column,
        y: Column,
        *,
        sample_weight: ArrayLike | None = None,
        embeddings: ArrayLike | None = None,
    ) -> float:
        """The share of the labelled texts that get their label."""
        found, labels = self.predict(texts, embeddings=embeddings).tolist(), values("y", y)
        weights = np.array([word_for(label) is not None for label in labels], dtype=float)
        weights *= 1.0 if sample_weight is None else np.asarray(sample_weight)
        right = [word_for(one) == word_for(label) for one, label in zip(found, labels)]
        return float(np.average(right, weights=weights))

    def save(self, path: Path) -> None:
        """Writes the model, which the command line reads too."""
        self._require_fit()
        self.topics_.save(path)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "topics_")
