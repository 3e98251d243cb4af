"""Terms, a scheme and weights: all that is needed to classify a point."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .linalg import product
from .numbers import Array, fractions, is_exact
from .progress import report
from .schemes import Scheme, within
from .terms import Terms


@dataclass(frozen=True, eq=False)
class Classifier:
    terms: Terms
    scheme: Scheme
    weights: Array  # one row a discriminant; Fractions if they are known exactly

    @cached_property
    def floats(self) -> Array:
        return self.weights.astype(float)

    @property
    def exact(self) -> bool:
        return is_exact(self.weights)

    def surface(self, place: int) -> Array:
        """The weights of one of the scheme's surfaces."""
        chosen, rows = self.scheme.surfaces[place], self.weights
        return rows[chosen.plus] if chosen.minus is None else rows[chosen.plus] - rows[chosen.minus]

    @cached_property
    def surface_floats(self) -> Array:
        """A row for each of them."""
        if not self.scheme.joint:
            return self.floats
        plus, minus = self.scheme.differences
        return self.floats[plus] - self.floats[minus]

    def part(self, problem: int) -> Classifier:
        """The discriminants of one of the scheme's problems, deciding among its sides alone."""
        own = within(self.scheme, self.scheme.contests[problem])
        return self if own is self.scheme else Classifier(self.terms, own, self.weights[[problem]])

    def scores(self, points: Array) -> Array:
        """Each discriminant's value (a row) at each point (a column); exact if the weights and points are."""
        if self.exact and is_exact(points) and not self.terms.undefined(points):
            lifted = self.terms.lift(points).T
            # A dozen at a time, as the common denominator of hundreds would be vast.
            return np.vstack([product(self.weights[k : k + 12], lifted) for k in range(0, len(self.weights), 12)])
        return self.floats @ self.terms.lift(points.astype(float, copy=False)).T

    def verdicts(self, points: Array) -> Array:
        """The verdict at each point. The picture, the tables and the command all come here."""
        if self.exact and is_exact(points) and not self.terms.undefined(points):
            return self.scheme.verdicts(self.scores(points))
        points, length = points.astype(float, copy=False), 2_000_000 // (len(self.terms) + len(self.weights) + 60) + 1
        if len(points) > length:  # a stretch at a time stays in the processor's cache
            return np.concatenate([self.verdicts(points[k : k + length]) for k in range(0, len(points), length)])
        report()
        lifted = self.terms.lift(points, by_rows=False).T
        # One at a time, so that equal weights give equal scores whatever the library does.
        scores = np.array([weights @ lifted for weights in self.floats]).reshape(len(self.floats), len(points))
        verdicts = self.scheme.verdicts_where_defined(scores)
        if self.exact:
            close = self.scheme.close_calls(scores, rounding_error(self.floats, lifted), self.weights)
            if close.any():
                distinct, kind = np.unique(points[close], axis=0, return_inverse=True)
                verdicts[close] = self.verdicts(fractions(distinct))[kind.ravel()]
        return verdicts


def rounding_error(weights: Array, lifted: Array) -> Array:
    """A bound on how far `weights @ lifted` in floats can lie from its exact value."""
    return (np.abs(weights) * ((len(lifted) + 32) * np.finfo(float).eps)) @ np.abs(lifted)
