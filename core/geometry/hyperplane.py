"""One flat surface, g = wᵀx + w₀ = 0: distances from it, and the ways in which a hand can move it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import floor, log10

import numpy as np

from ..algebra import ONE, Term
from ..numbers import Array, Number, fractions
from ..terms import Terms


@dataclass(frozen=True, eq=False)
class Hyperplane:
    w: Array
    w0: Number

    @classmethod
    def of(cls, weights: Array, terms: Terms) -> Hyperplane | None:
        """None if the surface is curved, or there is none."""
        used, zero = terms.as_sum(weights), weights[0] * 0
        w = np.array([used.get(Term((feature,)), zero) for feature in range(terms.features)], dtype=weights.dtype)
        flat = all(not term.calls and len(term.factors) <= 1 for term in used)
        return cls(w, used.get(ONE, zero)) if flat and w.any() else None

    def weights(self, terms: Terms) -> tuple[Fraction, ...]:
        return terms.weights_of({ONE: Fraction(self.w0), **{Term((k,)): weight for k, weight in enumerate(self.w)}})

    @cached_property
    def length(self) -> float:
        return float(np.hypot.reduce(self.w.astype(float), initial=0.0))

    def g(self, point: Array) -> Number:
        return (self.w * point).sum() + self.w0

    def distance(self, point: Array) -> float:
        """r, which is positive on the positive side."""
        return float(self.g(point)) / self.length

    def foot(self, point: Array) -> Array:
        """xₚ = x − r·w/‖w‖; exact for Fractions."""
        return point - self.w * (self.g(point) / (self.w * self.w).sum())

    def through(self, point: Array) -> Hyperplane:
        return Hyperplane(self.w, -(self.w * fractions(point)).sum())

    def turned(self, pivot: Array, towards: Array, axes: tuple[int, ...]) -> Hyperplane:
        """Through `pivot`, running `towards` a direction of the plane `axes` with its positive side on the left."""
        size, w = np.hypot(*self.w[list(axes)].astype(float)), self.w.copy()
        w[list(axes)] = rounded(np.array([-towards[1], towards[0]]) * size / np.hypot(*towards), 3)
        return Hyperplane(w, 0.0).through(pivot)


def rounded(values: Array, digits: int) -> Array:
    """Short decimals, as Fractions, with so many digits of the largest value."""
    unit = Fraction(10) ** (floor(log10(np.abs(values).max() or 1)) + 1 - digits)
    return np.array([round(Fraction(value) / unit) * unit for value in values.tolist()], dtype=object)
