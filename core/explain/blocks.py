"""The pieces of an explanation.

A plain string is our own wording: mathematics throughout in `Math`, and between dollar signs in `Text`.
Users' text travels only in `Name`, and is never read as markup.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal

import numpy as np

from ..notation import Style, shown_name
from ..numbers import Array, Number
from ..terms import Terms
from ..text import shortened

type Tone = Literal["plain", "strong", "quiet", "good", "bad"]
MOST_SHOWN = 12  # entries of a vector, or rows or columns of a matrix


@dataclass(frozen=True)
class Name:
    text: str
    most: int = 40  # characters that a picture has room for

    def __str__(self) -> str:
        return shown_name(self.text)

    @property
    def shortened(self) -> str:
        """On one line, with nothing that cannot be printed."""
        return "".join(letter if letter.isprintable() else " " for letter in shortened(str(self), self.most, tail=3))


@dataclass(frozen=True)
class Num:
    value: Number
    tone: Tone = "plain"
    factor: bool = False  # in brackets if negative
    among: tuple[Number, ...] = ()  # others that stand with it, and are written the same way

    def written(self, style: Style) -> str:
        return style.numbers([self.value], self.among)[0]


@dataclass(frozen=True, eq=False)
class Vec:
    values: Array
    tone: Tone = "plain"


@dataclass(frozen=True, eq=False)
class Mat:
    """A matrix, or the top rows and left columns of a larger one."""

    values: Array
    shape: tuple[int, ...]

    @classmethod
    def of(cls, values: Array, shape: tuple[int, ...] | None = None) -> Mat:
        shape = shape or values.shape
        rows, columns = (size if size <= MOST_SHOWN else MOST_SHOWN // 2 for size in shape)
        return cls(values[:rows, :columns], shape)


type Part = str | Name | Num | Vec | Mat


@dataclass(frozen=True)
class Text:
    parts: tuple[Part, ...]
    tone: Tone = "plain"


@dataclass(frozen=True)
class Math:
    parts: tuple[Part, ...]
    tone: Tone = "plain"


@dataclass(frozen=True)
class Offer:
    """Something to try: a change of settings that one click makes."""

    label: str
    changes: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Epsilon:
    """The place for a control of ε."""

    value: float


type Block = Text | Math | Offer | Epsilon


def text(template: str, *values: Any, tone: Tone = "plain") -> Text:
    return Text(parts(template, *values), tone)


def math(template: str, *values: Any, tone: Tone = "plain") -> Math:
    return Math(parts(template, *values), tone)


def parts(template: str, *values: Any) -> tuple[Part, ...]:
    """Put `values` in place of each {}. Counts become words; numbers and arrays stay numbers."""
    first, *pieces = template.split("{}")
    result: list[Part] = [first]
    for value, piece in zip(values, pieces, strict=True):
        for part in (*(value if isinstance(value, tuple) else [_part(value)]), piece):
            if isinstance(part, str) and isinstance(result[-1], str):
                result[-1] += part
            else:
                result.append(part)
    return tuple(part for part in result if part != "")


def _part(value: Any) -> Part:
    if isinstance(value, np.ndarray):
        return Vec(value) if value.ndim == 1 else Mat.of(value)
    if isinstance(value, int | np.integer):
        return f"{value:,}"
    return Num(value) if isinstance(value, Fraction | float) else value


def joined(separator: str, items: Iterable[tuple[Part, ...]]) -> tuple[Part, ...]:
    items = list(items)
    return parts(separator.join(["{}"] * len(items)), *items)


def factor(value: Number) -> Num:
    return Num(value, factor=True)


def products(left: Array, right: Array) -> tuple[Part, ...]:
    """An inner product written out, followed by an equals sign; nothing if it is too long to follow."""
    if len(left) > MOST_SHOWN:
        return ()
    among = tuple(left)
    result: list[Part] = []
    for a, b in zip(left, right, strict=True):
        result += [Num(a, factor=True, among=among), "·", factor(b), " + "]
    return (*result[:-1], " = ")


def polynomial(weights: Array, terms: Terms) -> tuple[Part, ...]:
    """aᵀy(x) as a formula in x, such as 11/3 − 4/3 x₁."""
    result, among = list[tuple[Part, ...]](), tuple(weights[:MOST_SHOWN])
    for weight, term in zip(weights, terms, strict=False):
        if weight:
            sign = (" − " if result else "−") if weight * term.sign < 0 else " + " if result else ""
            symbol, size = "" if term.is_bias else term.symbol, Num(abs(weight), among=among)
            result.append(parts("{}{}{}", sign, "" if abs(weight) == 1 and symbol else size, symbol))
    return joined("", result) or ("0",)
