"""Linsep as a scikit-learn classifier. Only this module needs scikit-learn."""

from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from .data import Dataset
from .document import Document
from .errors import InputError
from .numbers import Array
from .results import Result
from .schemes import OneVsOne
from .schemes.base import UNDECIDED
from .settings import read_setting
from .training import Training


class LinsepClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """The parameters are Linsep's settings, where None is the default; `conventions` holds any others.

    scikit-learn needs a class for every point. Where Linsep's verdict is undecided, `predict` answers with the class
    that `decision_function` ranks highest, and among equals with the first of `classes_`. `status` tells where that
    happened. With two classes, g > 0 stands for `classes_[1]`, as elsewhere in scikit-learn.
    """

    def __init__(
        self,
        scheme: str | None = None,
        terms: Any = None,
        rule: str | None = None,
        method: str | None = None,
        rate: Any = None,
        margin: Any = None,
        max_steps: int | None = None,
        standardize: bool | None = None,
        conventions: dict[str, Any] | None = None,
    ) -> None:
        self.scheme, self.terms, self.rule, self.method = scheme, terms, rule, method
        self.rate, self.margin, self.max_steps = rate, margin, max_steps
        self.standardize, self.conventions = standardize, conventions

    def fit(self, X: Any, y: Any) -> LinsepClassifier:
        X, y = validate_data(self, X, y)
        check_classification_targets(y)
        self.classes_, codes = np.unique(y, return_inverse=True)
        settings = self.get_params()
        settings.update(settings.pop("conventions") or {})
        if len(self.classes_) < 2:
            raise InputError("Training needs two classes, but there is only one class.")
        scheme = read_setting("scheme", settings["scheme"])
        if settings.keys() & {"positive", "negative"} or (scheme == "two-class" and len(self.classes_) > 2):
            raise InputError(
                "The estimator uses every class, so two-class suits only two, and takes no positive or negative."
            )
        names = [str(code) for code in range(len(self.classes_))]
        two_class = len(names) == 2 and scheme in (None, "two-class")
        document = Document(Dataset.of(X, codes, names[::-1] if two_class else names)).configured(settings)
        answer = Training(document).finish().answer
        self.classifier_, self.weights_ = answer.classifier, Result(answer).weights  # a run is too large to pickle
        self.training_errors_ = answer.tally.training_errors
        return self

    def decision_function(self, X: Any) -> Array:
        """g for two classes. For more, each class's score, or under one-vs-one its votes less its losses."""
        scores, scheme = self._checked(X), self.classifier_.scheme
        scores = self.classifier_.scores(scores)
        if isinstance(scheme, OneVsOne):
            signs, scores = np.sign(scores), np.zeros((len(scheme.groups), scores.shape[1]))
            for sign, (i, j) in zip(signs, scheme.pairs, strict=True):
                scores[i], scores[j] = scores[i] + sign, scores[j] - sign
        return scores[0] if len(scores) == 1 else scores[1] - scores[0] if len(scores) == 2 else scores.T

    def predict(self, X: Any) -> Array:
        scores = self.decision_function(X)
        ranked = (scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(axis=1)
        verdicts = self.classifier_.verdicts(self._checked(X))
        codes = np.array([int(group.name) for group in self.classifier_.scheme.groups])
        return self.classes_[np.where(verdicts >= 0, codes[np.maximum(verdicts, 0)], ranked)]

    def status(self, X: Any) -> Array:
        """For each point: decided, ambiguous, unclaimed, boundary or undefined."""
        points = self._checked(X)
        return np.array([UNDECIDED.get(verdict, "decided") for verdict in self.classifier_.verdicts(points).tolist()])

    def _checked(self, X: Any) -> Array:
        check_is_fitted(self)
        return validate_data(self, X, reset=False, dtype=float)
