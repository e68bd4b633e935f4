"""Sorts Japanese news articles into topics and stories.

`Topics`, `Categories` and `Stories` are scikit-learn estimators over texts. `cluster`, `assign`,
`stories`, `evaluate` and `compare` take a data frame or a path, as the command line does.
`Desk` keeps every article and its story, morning after morning.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._native import VERSION as __version__

if TYPE_CHECKING:
    from ._calls import assign, cluster, compare, evaluate, load, similar, stories, tokenize
    from ._categories import Categories
    from ._desk import Desk, SourceError
    from ._results import Comparison, Evaluation, StoryResult, TopicResult
    from ._stories import Stories
    from ._topics import Topics

__all__ = [
    "Categories",
    "Comparison",
    "Desk",
    "Evaluation",
    "SourceError",
    "Stories",
    "StoryResult",
    "TopicResult",
    "Topics",
    "__version__",
    "assign",
    "cluster",
    "compare",
    "evaluate",
    "load",
    "similar",
    "stories",
    "tokenize",
]


def __getattr__(name: str) -> object:
    # The `shiwake` command starts here too, and should not wait for numpy.
    if name not in __all__:
        raise AttributeError(f"module 'shiwake' has no attribute {name!r}")
    modules = (import_module(module, __name__) for module in ("._calls", "._results", "._desk"))
    globals()[name] = next(getattr(module, name) for module in modules if hasattr(module, name))
    return globals()[name]


def __dir__() -> "list[str]":
    return __all__
