"""scikit-learn's classifier protocol, without the second it takes to import scikit-learn."""

import dataclasses
from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from numerals.errors import InputError


@dataclasses.dataclass(eq=False)
class Classifier:
    """A subclass's dataclass fields are its parameters."""

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}

    def set_params(self, **params: Any) -> Self:
        if unknown := params.keys() - self.get_params().keys():
            raise ValueError(f"{type(self).__name__} has no parameter {min(unknown)!r}")
        vars(self).update(params)
        return self

    def predict(self, X: Any) -> Any:
        raise NotImplementedError

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Accuracy."""
        predicted, gold = self.predict(X), np.asarray(y).ravel()
        if len(gold) != len(predicted):
            raise InputError(f"y has {len(gold)} classes for {len(predicted)} rows")
        return float(np.average(predicted == gold, weights=sample_weight))

    def _learn_columns(self, columns: Sequence[Any]) -> None:
        vars(self).pop("feature_names_in_", None)
        if len(columns) and all(isinstance(name, str) for name in columns):
            self.feature_names_in_ = np.array(columns, object)

    def _check_columns(self, X: Any) -> None:
        known = list(getattr(self, "feature_names_in_", ()))
        if known and list(getattr(X, "columns", known)) != known:
            raise InputError(f"X must have the columns of fit, in their order: {', '.join(known)}")

    def _allows_nan(self) -> bool:
        return True

    def _require_fit(self) -> None:
        if not hasattr(self, "classes_"):
            from sklearn.exceptions import NotFittedError

            raise NotFittedError(f"this {type(self).__name__} is not fitted yet; call fit first")

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags

        return Tags(
            estimator_type="classifier",
            target_tags=TargetTags(required=True),
            classifier_tags=ClassifierTags(),
            input_tags=InputTags(categorical=True, string=True, allow_nan=self._allows_nan()),
        )
