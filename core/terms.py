"""The terms that lift a point x to y(x)."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement
from math import comb
from typing import Any

import numpy as np

from .algebra import Sum, Term
from .errors import InputError, quoted
from .expressions import read_term
from .numbers import Array, fractions, is_exact, split_list

DEGREES = {"linear": 1, "quadratic": 2, "cubic": 3}
BIAS_STYLES = ("first", "last", "first, as −1", "last, as −1", "none")
MOST_WEIGHTS = 2000
LARGEST_TERM = 1e90  # beyond this, a term counts as undefined
MANY = 40  # terms
NARROW = 8  # features; numpy is slow along the rows of a narrow array, and down the columns of a wide one


def read_terms(value: object) -> str | tuple[Term, ...]:
    """The `terms` setting: the name of a degree, or a list."""
    if isinstance(value, str) and value.strip().lower() in DEGREES:
        return value.strip().lower()
    items = _listed(value) if isinstance(value, str) else split_list(value)
    _check_count(len(items))
    terms = tuple(item if isinstance(item, Term) else read_term(str(item)) for item in items)
    if not terms:
        raise InputError("at least one term is needed.")
    seen = set()
    for term in terms:
        if term.unsigned in seen:
            raise InputError(f"{quoted(term.name)} repeats an earlier term.")
        seen.add(term.unsigned)
    return terms


def _listed(text: str) -> list[str]:
    """Terms between commas, or else between the spaces that are not part of a formula."""
    text = text.replace('"', "").replace(";", ",").strip()
    first = text.partition(",")[0]
    if text[:1] == "[" or (text[:1] == "(" and first.count("(") > first.count(")")):
        text = text[1:].removesuffix("]" if text[0] == "[" else ")")
    return text.split(",") if "," in text or re.search(r"\(|[-−+*/^·]\s", text) else text.split()


def weight_count(setting: str | tuple[Term, ...], features: int) -> int:
    return comb(features + DEGREES[setting], DEGREES[setting]) if isinstance(setting, str) else len(setting)


def _check_count(count: int) -> None:
    if count > MOST_WEIGHTS:
        raise InputError(f"These terms need {count:,} weights, and the limit is {MOST_WEIGHTS:,}.")


@dataclass(frozen=True)
class Terms:
    """The terms in the order of the weights, for points with `features` coordinates."""

    items: tuple[Term, ...]
    features: int

    @staticmethod
    @lru_cache(maxsize=16)  # with all that they have worked out
    def of(setting: str | tuple[Term, ...], features: int) -> Terms:
        _check_count(weight_count(setting, features))
        if isinstance(setting, str):
            degrees = range(DEGREES[setting] + 1)
            setting = tuple(Term(f) for d in degrees for f in combinations_with_replacement(range(features), d))
        for term in setting:
            if term.features > features:
                raise InputError(f"terms: {quoted(term.name)} needs a feature beyond the {features} in use.")
        return Terms(setting, features)

    def __len__(self) -> int:
        return len(self.items)

    def __iter__(self) -> Iterator[Term]:
        return iter(self.items)

    @cached_property
    def monomial(self) -> bool:
        return not any(term.calls for term in self)

    @cached_property
    def rational(self) -> bool:
        """Whether y(x) is exact at a typed point."""
        return all(term.rational for term in self)

    @cached_property
    def degree(self) -> int:
        """Of the monomials."""
        return max(len(term.factors) for term in self)

    @property
    def linear(self) -> bool:
        return self.monomial and self.degree <= 1

    @cached_property
    def bias(self) -> int | None:
        """The place of the constant term."""
        return next((place for place, term in enumerate(self) if term.is_bias), None)

    # Ways to ask for terms

    @property
    def preset(self) -> str | None:
        """The degree whose terms these are, in whatever order and with whatever bias."""
        count, name = len(self) + (self.bias is None), {d: name for name, d in DEGREES.items()}.get(self.degree)
        return name if name and self.monomial and count == weight_count(name, self.features) else None

    @property
    def bias_style(self) -> str | None:
        """Which of `BIAS_STYLES` these terms have."""
        return next((style for style in BIAS_STYLES if self.with_bias(style) == self), None)

    def with_bias(self, style: str) -> Terms:
        rest, bias = tuple(term for term in self if not term.is_bias), (Term(sign=-1 if "−" in style else 1),)
        return Terms(rest if style == "none" else rest + bias if "last" in style else bias + rest, self.features)

    def including(self, terms: Sequence[Term]) -> Terms:
        """With any of `terms` that are new; a bias that was last stays last."""
        known = {term.unsigned for term in self}
        new, end = tuple(term for term in terms if term not in known), self.bias or len(self)
        return Terms(self.items[:end] + new + self.items[end:], self.features)

    @property
    def setting(self) -> str | tuple[Term, ...]:
        """The shortest way to ask for these terms."""
        usual = self.items and self.preset and self == Terms.of(self.preset, self.features)
        return str(self.preset) if usual else self.items

    # Points and weights

    def lift(self, points: Array, scale: int = 1, signs: Array | None = None, by_rows: bool = True) -> Array:
        """y(x) for each point, times its sign. Points times `scale` give monomials times `scale` to the `degree`.

        An undefined term is NaN. Fractions must be points at which every term is defined. Unless the result
        must lie in memory `by_rows`, it lies in the quicker way.
        """
        if is_exact(points) and not self.rational:
            return fractions(self.lift(points.astype(float), scale, signs))
        lifted = np.empty(
            (len(points), len(self)), dtype=points.dtype, order="C" if by_rows or self.features > NARROW else "F"
        )
        many = len(self) > MANY and points.dtype == float and not self.linear and not self.can_be_undefined
        fill, fewest = (self._fill_at_once, 16) if many else (self._fill, 500)
        length = max(40_000 // len(self), fewest)  # a stretch at a time stays in the processor's cache
        for first in range(0, len(points), length):
            rows = slice(first, first + length)
            fill(lifted[rows], points[rows], scale, None if signs is None else signs[rows].astype(points.dtype))
        return lifted

    def _fill(self, lifted: Array, points: Array, scale: int, signs: Array | None) -> None:
        one: Any = Fraction(1) if is_exact(points) else 1.0
        together = self._plain if self.features > NARROW and points.dtype == float else range(0)
        if together:
            each = float(scale ** (self.degree - 1)) * (1 if signs is None else signs[:, None])
            np.multiply(points, each, out=lifted[:, together.start : together.stop])
        for place, (column, term) in enumerate(zip(lifted.T, self, strict=True)):
            if place in together:
                continue
            if term.calls or len(term.factors) > 3:
                factors = [_bounded(term, points)] + [one * scale ** (self.degree - len(term.factors))] * (scale != 1)
            else:
                constant = one * term.sign * scale ** (self.degree - len(term.factors))
                factors = [points[:, feature] for feature in term.factors] + [constant] * (constant != 1)
            first, *others = factors or [one]
            if signs is None:
                column[:] = first
            else:
                np.multiply(first, signs, out=column)
            for factor in others:
                column *= factor

    def _fill_at_once(self, lifted: Array, points: Array, scale: int, signs: Array | None) -> None:
        """For many monomials, which would take longer to go through than to multiply."""
        (first, *others), own_signs = self._factors
        values = np.vstack([points.T, np.full(len(points), float(scale))])
        products = (values if signs is None else values * signs)[first]
        for factors in others:
            products *= values[factors]
        np.multiply(products.T, own_signs, out=lifted)

    @cached_property
    def _factors(self) -> tuple[Array, Array]:
        """A row for each term's first factor, its second and so on, where one past the features is none; and signs."""
        padded = [term.factors + (self.features,) * (self.degree - len(term.factors)) for term in self]
        return np.array(padded).T, np.array([term.sign for term in self], float)

    @cached_property
    def _plain(self) -> range:
        """Where the features stand as they are and in order."""
        first = next((place for place, term in enumerate(self) if term == Term((0,))), 0)
        in_order = self.items[first : first + self.features] == tuple(Term((k,)) for k in range(self.features))
        return range(first, first + self.features * in_order)

    @property
    def can_be_undefined(self) -> bool:
        return not self.monomial or self.degree > 3

    def undefined(self, points: Array) -> tuple[int, Term] | None:
        """The first point at which a term has no value, and that term."""
        if not self.can_be_undefined:
            return None
        missing = np.argwhere(np.isnan(self.lift(points.astype(float))))
        return (int(missing[0][0]), self.items[missing[0][1]]) if len(missing) else None

    def carry(self, weights: Sequence[Fraction], earlier: Terms) -> tuple[Fraction, ...]:
        """Weights for `earlier` terms, rearranged for these. A new term gets 0."""
        return self.weights_of(earlier.as_sum(weights))

    def as_sum(self, weights: Sequence[Fraction] | Array) -> Sum:
        return {term.unsigned: weight * term.sign for term, weight in zip(self, weights, strict=False) if weight}

    def weights_of(self, terms: Sum) -> tuple[Fraction, ...]:
        return tuple(terms.get(term.unsigned, Fraction(0)) * term.sign for term in self)


def _bounded(term: Term, points: Array) -> Array:
    if is_exact(points):
        return term.values(points) * np.array(Fraction(1))
    with np.errstate(all="ignore"):
        values = term.values(points)
        return np.where(np.abs(values) <= LARGEST_TERM, values, np.nan)
