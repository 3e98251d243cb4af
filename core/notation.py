"""Numbers, vectors and names as they are written in the subject."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

import numpy as np

from .numbers import Number

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
NUMBER_FORMS = ("auto", "fractions", "decimals")


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPTS)


def superscript(number: int) -> str:
    return str(number).translate(_SUPERSCRIPTS)


def shown_name(name: str) -> str:
    """`ω1` and `x2` get their subscripts; any other name stays as it is."""
    return name.translate(_SUBSCRIPTS) if re.fullmatch(r"[ωx][0-9]+", name) else name


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], most: int = 12) -> str:
    """`1, 2 and 3`, cut short after `most`."""
    sequence = items if isinstance(items, list | np.ndarray) else list(items)
    words = [str(item) for item in sequence[:most]]
    if len(sequence) > most:
        return f"{', '.join(words)} and {len(sequence) - most:,} more"
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


@dataclass(frozen=True)
class Style:
    """How numbers are written.

    `auto` keeps short decimals as decimals and writes other readable fractions as fractions.
    `digits` counts decimal places, or significant digits below 0.1.
    """

    form: str = "auto"
    digits: int = 4

    def numbers(self, values: Iterable[Number], among: Sequence[Number] = ()) -> list[str]:
        """Numbers that stand together, and perhaps `among` others, all written the same way."""
        values = list(values)
        exact = [value.as_integer_ratio() for value in (*values, *among) if type(value) in (Fraction, int)]
        if len(exact) == len(values) + len(among) and self.form != "decimals":
            if self.form == "auto" and all(10**6 % bottom == 0 and abs(top) < 10**15 for top, bottom in exact):
                return [_short_decimal(value) for value in values]
            limit = 10**4 if self.form == "auto" else 10**12
            if all(bottom < limit and abs(top) < 100 * limit for top, bottom in exact):
                return [str(value).replace("-", "−") for value in values]
        return [_decimal(value, self.digits) for value in values]

    def number(self, value: Number) -> str:
        return self.numbers([value])[0]

    def as_shown(self, values: Iterable[Number]) -> list[Fraction]:
        """The numbers that a reader sees."""
        plain = str.maketrans("−⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "-0123456789-")
        return [Fraction(word.replace("×10", "e").translate(plain)) for word in self.numbers(values)]

    def vector(self, values: Iterable[Number]) -> str:
        return f"({', '.join(self.numbers(values))})"


def typed(value: Number) -> str:
    """A number as it would be typed: in full, so that reading it back gives the same."""
    if isinstance(value, Fraction) and Fraction(repr(float(value))) != value:
        return str(value)
    return repr(float(value) + 0.0).removesuffix(".0")


def typed_list(values: Sequence[Number]) -> str:
    return ", ".join(map(typed, values))


_WIDE = Context(prec=60, rounding=ROUND_HALF_UP)


def _short_decimal(value: Number) -> str:
    """One with at most six places, in full."""
    top, bottom = value.as_integer_ratio()
    whole, places = divmod(abs(top) * (10**6 // bottom), 10**6)
    return f"{'−' * (top < 0)}{whole}.{places:06}".rstrip("0").rstrip(".")


@lru_cache(maxsize=2048, typed=True)
def _decimal(value: Number, digits: int) -> str:
    if not value:
        return "0"
    if isinstance(value, float) and not math.isfinite(value):
        return "undefined" if math.isnan(value) else "too large"
    # Decimal rounds a half upwards, as people do.
    number = Decimal(f"{value:.17g}") if isinstance(value, float) else _WIDE.divide(*value.as_integer_ratio())
    power = number.adjusted()
    if -7 < power < 15:
        text = f"{_WIDE.quantize(number, Decimal(1).scaleb(min(-digits, power + 1 - digits))):f}"
        return text.rstrip("0").rstrip(".").replace("-", "−")
    mantissa, _, exponent = f"{number:.{digits - 1}e}".partition("e")
    mantissa = mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa
    return f"{mantissa.replace('-', '−')}×10{superscript(int(exponent))}"
