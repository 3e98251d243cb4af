"""Terms, and sums of them: what a typed formula means."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from .notation import subscript, superscript, typed
from .numbers import Array

FUNCTIONS: dict[str, Callable[[Array], Array]] = {
    "sin": np.sin,
    "cos": np.cos,
    "tan": np.tan,
    "tanh": np.tanh,
    "exp": np.exp,
    "log": np.log,
    "sqrt": np.sqrt,
    "abs": np.abs,
    "sign": np.sign,
}


@dataclass(frozen=True)
class Term:
    """A product of features, such as x₁²x₂ = (0, 0, 1), and of functions; with neither, the bias term 1 or −1."""

    factors: tuple[int, ...] = ()
    sign: int = 1
    calls: tuple[Call, ...] = ()

    def __mul__(self, other: Term) -> Term:
        calls = tuple(sorted(self.calls + other.calls, key=lambda call: call.written(False)))
        return Term(tuple(sorted(self.factors + other.factors)), calls=calls)

    @property
    def is_bias(self) -> bool:
        return not self.factors and not self.calls

    @property
    def unsigned(self) -> Term:
        return self if self.sign == 1 else replace(self, sign=1)

    @cached_property
    def features(self) -> int:
        """How many a point must have."""
        return max([*(factor + 1 for factor in self.factors), *(t.features for t in self._inner())], default=0)

    @cached_property
    def rational(self) -> bool:
        """Whether its value at a fraction is a fraction."""
        plain = all(call.function in ("", "abs", "sign") and call.power.denominator == 1 for call in self.calls)
        return plain and all(term.rational for term in self._inner())

    @cached_property
    def name(self) -> str:
        """As in files: `x1^2*x2`."""
        powers = [f"x{n}" + f"^{power}" * (power > 1) for n, power in self._powers()]
        return "*".join(powers + [call.written(False) for call in self.calls]) or str(self.sign)

    @cached_property
    def symbol(self) -> str:
        """As on screen: `x₁²x₂`."""
        product = "".join(f"x{subscript(n)}" + superscript(power) * (power > 1) for n, power in self._powers())
        return "·".join(
            filter(None, [product, *(call.written(True) for call in self.calls)])
        ) or f"{self.sign}".replace("-", "−")

    def values(self, points: Array) -> Array:
        result = np.full(len(points), self.sign, dtype=points.dtype)
        for factor in self.factors:
            result = result * points[:, factor]
        for call in self.calls:
            result = result * call.values(points)
        return result

    def renumbered(self, places: Sequence[int]) -> Term:
        """With each feature at a new place."""
        calls = (
            Call.of(call.function, {term.renumbered(places): size for term, size in call.argument}, call.power)
            for call in self.calls
        )
        return replace(Term(tuple(places[k] for k in self.factors)) * Term(calls=tuple(calls)), sign=self.sign)

    def _powers(self) -> Iterator[tuple[int, int]]:
        return ((feature + 1, self.factors.count(feature)) for feature in dict.fromkeys(self.factors))

    def _inner(self) -> Iterator[Term]:
        return (term for call in self.calls for term, _ in call.argument)


type Sum = Mapping[Term, Fraction]  # each term with its coefficient, none of which is 0
ONE = Term()


@dataclass(frozen=True)
class Call:
    """function(argument) to a power. With no function, it is only the brackets."""

    function: str
    argument: tuple[tuple[Term, Fraction], ...]
    power: Fraction = Fraction(1)

    @classmethod
    def of(cls, function: str, argument: Sum, power: Fraction = Fraction(1)) -> Call:
        order = sorted(argument, key=lambda term: (term.is_bias, term.calls != (), -len(term.factors), term.name))
        return cls(function, tuple((term, argument[term]) for term in order), power)

    def values(self, points: Array) -> Array:
        """Exact for Fractions, which suit only a rational term. Floats are NaN or infinite where it is undefined."""
        number = Fraction if points.dtype == object else float
        inside = sum((term.values(points) * np.array(number(size)) for term, size in self.argument), points[:, 0] * 0)
        result = FUNCTIONS[self.function](inside) if self.function else inside
        return result if self.power == 1 else result ** np.array(number(self.power))

    def written(self, on_screen: bool) -> str:
        inside = written(dict(self.argument), on_screen)
        bare = not self.function and len(self.argument) == 1 and inside[0] == "x" and not self.argument[0][0].calls
        base = inside if bare and len(self.argument[0][0].factors) == 1 else f"{self.function}({inside})"
        if self.power == 1:
            return base
        whole = self.power.denominator == 1
        return base + (
            superscript(int(self.power)) if on_screen and whole else f"^{self.power}" if whole else f"^({self.power})"
        )


def written(terms: Sum, on_screen: bool, number: Callable[[Fraction], str] = typed) -> str:
    """A sum as text that reads back the same, unless `number` rounds."""
    text = ""
    for term, coefficient in terms.items():
        size, symbol = number(abs(coefficient)), term.symbol if on_screen else term.name
        joint = "*" if not on_screen else " " if "/" in size else ""
        text += (" - " if text else "-") if coefficient < 0 else " + " * bool(text)
        text += size if term.is_bias else symbol if abs(coefficient) == 1 else size + joint + symbol
    return (text.replace("-", "−") if on_screen else text) or "0"
