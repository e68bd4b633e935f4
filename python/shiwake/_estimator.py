"""scikit-learn's conventions, without needing scikit-learn."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from copy import deepcopy
from typing import Any, TypeVar

Self = TypeVar("Self", bound="Estimator")


ROUTED_METHODS = ("fit", "partial_fit", "predict", "predict_proba", "transform", "score")
# What `clone` keeps beside the arguments.
CHOICES = ("_requests", "_output")


def _request_setter(method: str) -> Callable[..., Estimator]:
    def set_request(self: Estimator, **requests: bool | str | None) -> Estimator:
        """Asks for arguments to be routed to the method: by True, False, or their other name."""
        if unknown := set(requests) - set(self._metadata(method)):
            raise TypeError(f"{method} takes no argument {min(unknown)!r}")
        asked = {(method, name): alias for name, alias in requests.items()}
        vars(self).setdefault("_requests", {}).update(asked)
        return self

    return set_request


class Estimator:
    _estimator_type = "clusterer"

    def __init_subclass__(cls) -> None:
        for method in ROUTED_METHODS:
            if hasattr(cls, method):
                setattr(cls, f"set_{method}_request", _request_setter(method))

    def _metadata(self, method: str) -> list[str]:
        given = inspect.signature(getattr(self, method)).parameters.values()
        return [one.name for one in given if one.kind is one.KEYWORD_ONLY]

    def get_metadata_routing(self) -> Any:
        """Which further arguments, such as `teach`, a pipeline or a search is to pass on."""
        from sklearn.utils.metadata_routing import MetadataRequest

        routing, requests = (
            MetadataRequest(owner=type(self).__name__),
            getattr(self, "_requests", {}),
        )
        for method in (method for method in ROUTED_METHODS if hasattr(self, method)):
            for name in self._metadata(method):
                getattr(routing, method).add_request(param=name, alias=requests.get((method, name)))
        return routing

    def __sklearn_clone__(self: Self) -> Self:
        clone = type(self)(**deepcopy(self.get_params()))
        vars(clone).update(
            {name: deepcopy(vars(self)[name]) for name in CHOICES if name in vars(self)}
        )
        return clone

    @classmethod
    def _defaults(cls) -> dict[str, Any]:
        return {name: given.default for name, given in inspect.signature(cls).parameters.items()}

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The arguments that it was made with."""
        return {name: getattr(self, name) for name in self._defaults()}

    def set_params(self: Self, **params: Any) -> Self:
        """Changes arguments, for the next fit."""
        for name, value in params.items():
            if name not in self._defaults():
                raise ValueError(
                    f"Invalid parameter {name!r} for {self!r}; it has {', '.join(self._defaults())}"
                )
            setattr(self, name, value)
        return self

    def __repr__(self) -> str:
        changed = (
            f"{name}={getattr(self, name)!r}"
            for name, default in self._defaults().items()
            if repr(getattr(self, name)) != repr(default)
        )
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags, TransformerTags

        is_classifier = self._estimator_type == "classifier"
        return Tags(
            estimator_type=self._estimator_type,
            target_tags=TargetTags(required=is_classifier),
            classifier_tags=ClassifierTags() if is_classifier else None,
            transformer_tags=TransformerTags(preserves_dtype=[])
            if hasattr(self, "transform")
            else None,
            input_tags=InputTags(one_d_array=True, two_d_array=False, string=True, allow_nan=True),
        )

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_stored")

    def _require_fit(self) -> None:
        if self.__sklearn_is_fitted__():
            return
        message = f"This {type(self).__name__} is not fitted yet; call fit, or shiwake.load"
        try:
            from sklearn.exceptions import NotFittedError
        except ImportError:
            raise ValueError(message) from None
        raise NotFittedError(message)
