"""The terms that lift a point x to y(x)."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations_with_replacement
from math import comb
from typing import Any

import numpy as np

from .errors import InputError, quoted
from .notation import subscript, superscript
from .numbers import Array, is_exact, split_list

DEGREES = {"linear": 1, "quadratic": 2, "cubic": 3}
BIAS_STYLES = ("first", "last", "first, as −1", "last, as −1", "none")
MOST_WEIGHTS = 2000
_FACTOR = r"x([1-9][0-9]{0,3})(?:\^([1-9]))?"


@dataclass(frozen=True)
class Term:
    """A product of features, such as x₁²x₂ = (0, 0, 1); with none, the bias term 1 or −1."""

    factors: tuple[int, ...] = ()
    sign: int = 1

    @classmethod
    def read(cls, value: object) -> "Term":
        text = re.sub("([²³])", r"^\1", str(value)).replace("**", "^").replace("−", "-")
        text = re.sub(r"[\s*·_]", "", unicodedata.normalize("NFKC", text).lower())
        if text in ("1", "+1", "-1"):
            return cls(sign=int(text))
        if len(text) > 60 or not re.fullmatch(f"(?:{_FACTOR})+", text):
            raise InputError(f"{quoted(value)} is not a term such as 1, -1, x2, x1^2 or x1*x2.")
        factors = [int(number) - 1 for number, power in re.findall(_FACTOR, text) for _ in range(int(power or 1))]
        return cls(tuple(sorted(factors)))

    @property
    def name(self) -> str:
        """As in files: `x1^2*x2`."""
        return "*".join(f"x{n}" + f"^{power}" * (power > 1) for n, power in self._powers()) or str(self.sign)

    @cached_property
    def symbol(self) -> str:
        """As on screen: `x₁²x₂`."""
        product = "".join(f"x{subscript(n)}" + superscript(power) * (power > 1) for n, power in self._powers())
        return product or str(self.sign).replace("-", "−")

    def _powers(self) -> Iterator[tuple[int, int]]:
        return ((feature + 1, self.factors.count(feature)) for feature in dict.fromkeys(self.factors))


def read_terms(value: object) -> str | tuple[Term, ...]:
    """The `terms` setting: the name of a degree, or a list."""
    if isinstance(value, str) and value.strip().lower() in DEGREES:
        return value.strip().lower()
    items = value.strip("()[] ").replace('"', "").split(",") if isinstance(value, str) and "," in value else value
    terms = tuple(Term.read(item) for item in split_list(items))
    if not terms:
        raise InputError("at least one term is needed.")
    seen = set()
    for term in terms:
        if term.factors in seen:
            raise InputError(f"{quoted(term.name)} repeats an earlier term.")
        seen.add(term.factors)
    return terms


def weight_count(setting: str | tuple[Term, ...], features: int) -> int:
    return comb(features + DEGREES[setting], DEGREES[setting]) if isinstance(setting, str) else len(setting)


@dataclass(frozen=True)
class Terms:
    """The terms in the order of the weights, for points with `features` coordinates."""

    items: tuple[Term, ...]
    features: int

    @classmethod
    def of(cls, setting: str | tuple[Term, ...], features: int) -> "Terms":
        count = weight_count(setting, features)
        if count > MOST_WEIGHTS:
            raise InputError(f"terms: these need {count:,} weights, and the limit is {MOST_WEIGHTS:,}.")
        if isinstance(setting, str):
            degrees = range(DEGREES[setting] + 1)
            setting = tuple(Term(f) for d in degrees for f in combinations_with_replacement(range(features), d))
        for term in setting:
            if max(term.factors, default=-1) >= features:
                raise InputError(f"terms: {quoted(term.name)} needs a feature beyond the {features} in use.")
        return cls(setting, features)

    def __len__(self) -> int:
        return len(self.items)

    def __iter__(self) -> Iterator[Term]:
        return iter(self.items)

    @cached_property
    def degree(self) -> int:
        return max(len(term.factors) for term in self)

    @property
    def linear(self) -> bool:
        return self.degree <= 1

    @cached_property
    def bias(self) -> int | None:
        """The place of the constant term."""
        return next((place for place, term in enumerate(self) if not term.factors), None)

    @property
    def preset(self) -> str | None:
        """The degree whose terms these are, in whatever order and with whatever bias."""
        count = len(self) + (self.bias is None)
        return next(
            (n for n, d in DEGREES.items() if d == self.degree and count == weight_count(n, self.features)), None
        )

    @property
    def bias_style(self) -> str | None:
        """Which of `BIAS_STYLES` these terms have."""
        return next((style for style in BIAS_STYLES if self.with_bias(style) == self), None)

    def with_bias(self, style: str) -> "Terms":
        rest, bias = tuple(term for term in self if term.factors), (Term(sign=-1 if "−" in style else 1),)
        return Terms(rest if style == "none" else rest + bias if "last" in style else bias + rest, self.features)

    @property
    def setting(self) -> str | list[str]:
        """The shortest way to ask for these terms."""
        usual = self.items and self.preset and self == Terms.of(self.preset, self.features)
        return str(self.preset) if usual else [term.name for term in self]

    def lift(self, points: Array, scale: int = 1, signs: Array | None = None) -> Array:
        """y(x) for each point, times its sign. Points times `scale` give y(x) times `scale` to the `degree`."""
        lifted = np.empty((len(points), len(self)), dtype=points.dtype)
        for first in range(0, len(points), 4096):  # a stretch at a time stays in the processor's cache
            rows = slice(first, first + 4096)
            self._fill(lifted[rows], points[rows], scale, None if signs is None else signs[rows].astype(points.dtype))
        return lifted

    def _fill(self, lifted: Array, points: Array, scale: int, signs: Array | None) -> None:
        degree = self.degree
        one: Any = Fraction(1) if is_exact(points) else 1.0
        for column, term in zip(lifted.T, self, strict=True):
            constant = one * term.sign * scale ** (degree - len(term.factors))
            factors = [points[:, feature] for feature in term.factors] + [constant] * (constant != 1)
            np.multiply(factors[0] if factors else one, one if signs is None else signs, out=column)
            for factor in factors[1:]:
                column *= factor

    def carry(self, weights: tuple[Fraction, ...], earlier: "Terms") -> tuple[Fraction, ...]:
        """Weights for `earlier` terms, rearranged for these. A new term gets 0."""
        known = {term.factors: weight * term.sign for term, weight in zip(earlier, weights, strict=False)}
        return tuple(known.get(term.factors, Fraction(0)) * term.sign for term in self)
