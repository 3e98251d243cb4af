"""A quadratic discriminant, g = xᵀWx + wᵀx + w₀, and the kind of surface that it has."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from ..linalg import LeastSquares, product
from ..numbers import Array, Number, is_exact
from ..terms import Terms

MOST_EXACT = 8  # features
_NOISE = 1e-11

# The names on a line, in the plane, and above it.
_NAMES = {
    "none": ("no boundary",) * 3,
    "flat": ("one point", "one line", "a hyperplane"),
    "parabolic": ("", "a parabola", "a hyperparaboloid"),
    "empty": ("empty",) * 3,
    "round": ("two points", "a circle", "a hypersphere"),
    "oval": ("", "an ellipse", "a hyperellipsoid"),
    "saddle": ("", "a hyperbola", "a hyperhyperboloid"),
    "point": ("a double point", "a point", "a point"),
    "cone": ("", "two crossing lines", "a cone"),
    "double": ("", "a double line", "a flat of lower dimension"),
    "cylinder": ("", "two parallel lines", "a cylinder"),
}


@dataclass(frozen=True, eq=False)
class Quadric:
    W: Array
    w: Array
    w0: Number

    @classmethod
    def of(cls, weights: Array, terms: Terms) -> Quadric | None:
        if not terms.monomial or terms.degree != 2:
            return None
        weights = weights if terms.features <= MOST_EXACT else weights.astype(float)
        whole = np.full((terms.features + 1,) * 2, weights[0] * 0)  # of the form in (x, 1)
        for term, weight in zip(terms, weights, strict=True):
            i, j = (*term.factors, -1, -1)[:2]
            whole[i, j] += weight * term.sign / 2
            whole[j, i] += weight * term.sign / 2
        return cls(whole[:-1, :-1], 2 * whole[-1, :-1], whole[-1, -1])

    @cached_property
    def rank(self) -> int:
        return sum(self._signs)

    @cached_property
    def centre(self) -> Array | None:
        """−W⁻¹w/2; of many, the nearest to the origin."""
        centre = LeastSquares(self.W).solve(-self.w / 2)
        return centre if self._is_zero(2 * product(self.W, centre) + self.w, self.w) else None

    @cached_property
    def denominator(self) -> Number:
        """wᵀW⁻¹w − 4w₀, which is −4g at the centre."""
        assert self.centre is not None
        value = -2 * product(self.w, self.centre) - 4 * self.w0
        sizes = np.array([self.w0, *(self.w * self.centre), *(self.W * np.outer(self.centre, self.centre)).flat])
        return 0 * value if self._is_zero(np.array([value]), sizes) else value

    @cached_property
    def scaled(self) -> Array | None:
        """W̄, with which the surface is (x − c)ᵀW̄(x − c) = ¼."""
        defined = self.rank == len(self.w) and self.centre is not None and self.denominator
        return self.W / np.array(self.denominator) if defined else None

    @cached_property
    def axes(self) -> tuple[Array, Array]:
        """The eigenvalues of W̄ or else of W, and their unit vectors as rows."""
        values, vectors = np.linalg.eigh((self.W if self.scaled is None else self.scaled).astype(float))
        return np.where(np.abs(values) > 1e-14 * np.abs(values).max(), values, 0), vectors.T

    @property
    def name(self) -> str:
        return _NAMES[self._kind()][min(len(self.w), 3) - 1]

    def _kind(self) -> str:
        if not self.rank:
            return "flat" if self.w.any() else "none"
        if self.centre is None:
            return "parabolic"
        rising, falling = self._signs if self.denominator >= 0 else self._signs[::-1]
        full = self.rank == len(self.w)
        if not self.denominator:
            return "cone" if rising and falling else "point" if full else "double"
        if not rising or not full:
            return "cylinder" if rising else "empty"
        is_round = self._is_zero(self.W - np.diag([self.W[0, 0]] * len(self.w)), self.W)
        return "saddle" if falling else "round" if is_round else "oval"

    @cached_property
    def _signs(self) -> tuple[int, int]:
        """How many of W's eigenvalues are positive, and how many negative."""
        if not is_exact(self.W):
            values = np.linalg.eigvalsh(self.W)
            noise = _NOISE * np.abs(values).max()
            return int((values > noise).sum()), int((values < -noise).sum())
        # The characteristic polynomial by Faddeev and LeVerrier. Its roots are real, so Descartes' rule counts them.
        size, coefficients, power = len(self.W), [1], self.W * 0
        for k in range(1, size + 1):
            power = product(self.W, power + np.diag(np.full(size, coefficients[-1], object)))
            coefficients.append(-power.trace() / k)
        signs = [coefficient > 0 for coefficient in coefficients if coefficient]
        positive = sum(one != other for one, other in pairwise(signs))
        return positive, max(k for k, coefficient in enumerate(coefficients) if coefficient) - positive

    def _is_zero(self, values: Array, size: Array) -> bool:
        return bool(np.abs(values).max() <= (0 if is_exact(self.W) else _NOISE * np.abs(size).max()))
