"""The command line's work, on a data frame, a column of texts, or a path.

Each call finds a table's columns as the command line does. Its flags for reading are further
arguments: `text_column`, `title_column`, `id_column`, `date_column`, `url_column`, `outlet_column`,
`sheet`, `encoding`, `input_format`, `zone`, `separator` and `skip_bad`. So are those that select:
`match`, `since`, `until` and `where`.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, overload

from numpy.typing import ArrayLike

from . import _native
from ._arguments import Column, Config, K, Path, given, is_missing, literal, settings, texts_of
from ._categories import Categories
from ._frames import Table
from ._results import Comparison, Evaluation, StoryResult, TopicResult
from ._stories import Stories
from ._topics import Topics


def load(path: Path) -> Any:
    """A `Topics` from a model, or a `Stories` from a stories file."""
    model, file = _native.load(path)
    return Stories()._keep(file) if file else model and Topics()._keep(model)


def _stored(name: str, kind: type, value: object) -> Any:
    """The native model of an estimator, of a result, or in a file."""
    if value is None:
        return None
    if isinstance(value, Categories):
        value._require_fit()
        value = value.topics_
    estimator = (
        load(value) if isinstance(value, (str, os.PathLike)) else getattr(value, "model", value)
    )
    if not isinstance(estimator, (Topics, Stories)) or not isinstance(estimator, kind):
        raise TypeError(
            f"{name} must be a fitted {kind.__name__} or its file, not {type(estimator).__name__}"
        )
    estimator._require_fit()
    return estimator._stored


def _name(argument: str, value: object) -> str | None:
    if value is None or isinstance(value, (str, int, os.PathLike)):
        return None if value is None else str(value)
    raise TypeError(f"{argument} must be a column's name, not {type(value).__name__}")


def cluster(
    data: Any,
    k: K = None,
    *,
    config: Config = None,
    seed: int | None = None,
    teach: Path | None = None,
    previous: Topics | TopicResult | Path | None = None,
    split: int | Sequence[int] = (),
    depth: int = 1,
    by: str | None = None,
    embeddings: ArrayLike | None = None,
    blend: bool = False,
    points: bool = False,
    **reading: Any,
) -> TopicResult:
    """Sorts articles into topics.

    `teach` names a column of examples or a folder of them. `previous` is a model to continue, and
    `split` the numbers of its topics to divide. `by` is a column to count the topics against.
    """
    table = Table(data, reading)
    asked = {
        "previous": _stored("previous", Topics, previous),
        "teach": _name("teach", teach),
        "by": _name("by", by),
        "split": list(split) if isinstance(split, Iterable) else [split],
        "subtopics": depth > 1,
        "points": points,
    }
    return TopicResult(
        _native.cluster(table.source, settings(config, k, seed), given(embeddings, blend), asked),
        table,
    )


def assign(
    data: Any,
    model: Topics | TopicResult | Path,
    *,
    by: str | None = None,
    embeddings: ArrayLike | None = None,
    **reading: Any,
) -> TopicResult:
    """Sorts articles into the topics of a model."""
    table = Table(data, reading)
    return TopicResult(
        _native.assign(
            table.source, _stored("model", Topics, model), given(embeddings), _name("by", by)
        ),
        table,
    )


def stories(
    data: Any,
    *,
    tightness: float | None = None,
    config: Config = None,
    previous: Stories | StoryResult | Path | None = None,
    model: Topics | TopicResult | Path | None = None,
    **reading: Any,
) -> StoryResult:
    """Groups articles into stories.

    `previous` are stories to carry on, and `model` gives each its category.
    """
    table, stored = (
        Table(data, reading),
        (_stored("previous", Stories, previous), _stored("model", Topics, model)),
    )
    return StoryResult(
        _native.stories(table.source, settings(config, tightness=tightness), *stored), table
    )


def evaluate(
    data: Any,
    labels: str,
    *,
    task: str = "topics",
    k: K = None,
    config: Config = None,
    seed: int | None = None,
    seeds: int | None = None,
    minimums: Mapping[str, float] | None = None,
    baseline: Path | None = None,
    tolerance: float = 0.01,
    embeddings: ArrayLike | None = None,
    blend: bool = False,
    **reading: Any,
) -> Evaluation:
    """Scores "topics", "teach" or "stories" against a column, or "folder" or "prefix".

    Without `k`, topics are scored with as many as there are labels.
    """
    table, scoring = (
        Table(data, reading),
        {"labels": _name("labels", labels), "task": task, "seeds": seeds},
    )
    gate = [f"{metric}={least}" for metric, least in (minimums or {}).items()], baseline, tolerance
    return Evaluation(
        _native.evaluate(
            table.source, settings(config, k, seed), given(embeddings, blend), scoring, gate
        ),
        table,
    )


def compare(
    data: Any,
    labels: str | None = None,
    *,
    configs: Sequence[Path] = (),
    vary: Mapping[str, Iterable[Any]] | None = None,
    task: str = "topics",
    k: K = None,
    seed: int | None = None,
    seeds: int | None = None,
    rank_by: str | None = None,
    embeddings: ArrayLike | None = None,
    blend: bool = False,
    **reading: Any,
) -> Comparison:
    """Ranks config files or presets, or a grid such as `vary={"vocabulary.min_df": [1, 2, 4]}`."""
    table, scoring = (
        Table(data, reading),
        {"labels": _name("labels", labels), "task": task, "seeds": seeds},
    )
    varied = [(key, [literal(value) for value in tried]) for key, tried in (vary or {}).items()]
    grid = {
        "configs": list(configs),
        "set": settings(None, k, seed)[1],
        "vary": varied,
        "rank_by": rank_by,
    }
    return Comparison(_native.compare(table.source, grid, given(embeddings, blend), scoring), table)


def similar(query: int | str, data: Any, n: int = 10, **options: Any) -> Any:
    """The `n` articles nearest to one, or to a text. For many queries, use a result's own."""
    return cluster(data, **options).similar(query, n)


@lru_cache(maxsize=8)
def _tokenizer(
    name: str | None, changes: tuple[tuple[str, str], ...], _modified: float
) -> _native.Tokenizer:
    return _native.Tokenizer((name, list(changes)))


@overload
def tokenize(texts: str, config: Config = None) -> list[str]: ...  # type: ignore[overload-overlap]
@overload
def tokenize(texts: Column, config: Config = None) -> list[list[str]]: ...
def tokenize(texts: Any, config: Config = None) -> Any:
    """The terms of one text, or of each of many. It can be a vectorizer's `analyzer`."""
    name, changes = settings(config)
    tokenizer = _tokenizer(
        name, tuple(changes), os.path.getmtime(name) if name and os.path.isfile(name) else 0
    )
    if isinstance(texts, str) or is_missing(texts):
        return tokenizer.terms(texts_of([texts]))[0]
    return tokenizer.terms(texts_of(texts))
