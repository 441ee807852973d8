"""The learner as a scikit-learn classifier.

Commands use `Learner` itself, as importing scikit-learn takes longer than most of their jobs.
"""

from typing import Any

from sklearn.base import BaseEstimator, ClassifierMixin

from numerals.mbl.learner import Learner


class MemoryLearner(ClassifierMixin, BaseEstimator, Learner):
    __doc__ = Learner.__doc__

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.categorical = tags.input_tags.string = True
        tags.input_tags.allow_nan = "numeric" not in self.metric
        return tags
