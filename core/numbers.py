"""Numbers as people type them, and the exact value that a float stands for."""

import math
import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .errors import InputError, quoted

type Array = NDArray[Any]  # of floats, or of Fractions where the arithmetic is exact
type Number = Fraction | float

SMALLEST, LARGEST = 1e-100, 1e30
LONGEST_TEXT = 100
WHOLE_FLOATS = 2**53  # below this, floats hold every whole number

_DECIMAL = r"(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][-+−–]?[0-9]{1,3})?"
_NUMBER = re.compile(rf"([-+−–]?)\s*({_DECIMAL})(?:\s*/\s*({_DECIMAL}))?")
_MINUS_SIGNS = str.maketrans("−–", "--")


def read_number(value: object) -> Fraction:
    """Read `0.1`, `0,1`, `1e-3`, `1/3` or a Python number, exactly."""
    if isinstance(value, str | Decimal):
        number = _parse(str(value))
    elif isinstance(value, Fraction):
        number = value
    elif isinstance(value, bool) or not isinstance(value, Real):
        raise InputError(f"{quoted(value)} is not a number.")
    elif isinstance(value, Integral):
        number = Fraction(int(value))
    elif math.isfinite(value):
        number = exact(float(str(value)))  # through text, so that a float32 0.1 is one tenth too
    else:
        raise InputError(f"{'NaN' if math.isnan(value) else 'infinity'} is not a finite number.")
    top, bottom = abs(number.numerator), number.denominator  # whole numbers compare far quicker than Fractions
    if top and not (top <= int(LARGEST) * bottom and bottom <= int(1.001 / SMALLEST) * top):
        raise InputError("a number's size must lie between 1e-100 and 1e30, or be 0.")
    return number


def in_range(values: Array) -> bool:
    """Whether `read_number` would accept every one of these floats."""
    flat = values.ravel()
    sizes = (np.abs(flat[first : first + 32768]) for first in range(0, len(flat), 32768))
    return all(size.max() <= LARGEST and (size.min() >= SMALLEST or not size[size < SMALLEST].any()) for size in sizes)


def largest_size(values: Array) -> Any:
    """With no copy of them all, as `abs` would make."""
    return max(values.max(initial=0), -values.min(initial=0))


def column_sizes(rows: Array) -> Array:
    """The largest size in each column."""

    def sizes(rows: Array) -> Array:
        return np.maximum(rows.max(axis=0, initial=0), -rows.min(axis=0, initial=0))

    if len(rows) > 1000 and rows.flags.c_contiguous:  # numpy is quick only along long rows, so join a hundred
        whole = len(rows) // 100 * 100
        rows = np.vstack([sizes(rows[:whole].reshape(whole // 100, -1)).reshape(100, -1), rows[whole:]])
    return sizes(rows)


def is_rounding(sums: Array, sizes: Array) -> Array:
    """Where floats are only the rounding error of terms of these sizes, and stand for zero."""
    return np.abs(sums) < 1e-14 * sizes


def cleaned(sums: Array, sizes: Array) -> Array:
    return sums if is_exact(sums) else np.where(is_rounding(sums, sizes), 0, sums)


def looks_like_number(text: str) -> bool:
    return len(text) <= LONGEST_TEXT and bool(_NUMBER.fullmatch(text.strip()))


@lru_cache(maxsize=256)
def _parse(text: str) -> Fraction:
    match = len(text) <= LONGEST_TEXT and _NUMBER.fullmatch(text.strip().translate(_MINUS_SIGNS))
    if not match:
        raise InputError(f"{quoted(text)} is not a number such as 0.1, 1e-3 or 1/3.")
    top, bottom = (Fraction(part.replace(",", ".")) for part in (match[1] + match[2], match[3] or "1"))
    if not bottom:
        raise InputError(f"{quoted(text)} divides by zero.")
    return top / bottom


def split_list(value: object) -> list[Any]:
    """The items of a list, or of text such as `1, 2`, `(1 2)` or, with decimal commas, `0,5; 1`."""
    if isinstance(value, str):
        text = value.strip().strip("()[]").strip()
        separator = r"\s*;\s*" if ";" in text else r"\s*,\s+|\s+" if re.search(r"\s", text) else ","
        return re.split(separator, re.sub(r"\s*/\s*", "/", text)) if text else []
    if isinstance(value, list | tuple | range) or (isinstance(value, Iterable) and getattr(value, "ndim", None)):
        return list(value)
    raise InputError(f"{quoted(value)} is not a list.")


def read_numbers(value: object) -> tuple[Fraction, ...]:
    return tuple(read_number(item) for item in split_list(value))


def read_tuples(text: str, length: int) -> Array:
    """Points as homework prints them: `(1, 2), (2, 0)`, or one without brackets."""
    groups = re.findall(r"[\[(]([^\[\]()]*)[\])]", text)
    if groups and (stray := re.search(r"[^ ,]*[0-9][^ ,]*", re.sub(r"[\[(][^\[\]()]*[\])]", "", text))):
        raise InputError(f"{quoted(stray[0])} stands outside the brackets.")
    points = [read_numbers(group) for group in groups or (split_list(text) if length == 1 else [text])]
    for number, point in enumerate(points or [()], 1):
        if len(point) != length:
            raise InputError(f"Point {number} needs {length} coordinate{'s' * (length > 1)}, not {len(point)}.")
    return np.array(points, dtype=object)


def read_whole(value: object, least: int, most: int = 10**12) -> int:
    number = read_number(value)
    if number.denominator != 1 or not least <= number <= most:
        raise InputError(f"{quoted(value)} is not a whole number from {least:,} to {most:,}.")
    return int(number)


@lru_cache(maxsize=4096)
def tidy(value: float) -> Fraction | None:
    """The short decimal or simple fraction that rounds to `value`; None if it looks computed rather than typed."""
    if float(f"{value:.12g}") == value:
        return Fraction(f"{value:.12g}")
    # Up to this denominator, a fraction is unlikely to round to the value by chance.
    simple = Fraction(value).limit_denominator(max(1, int(math.sqrt(1e-4 / math.ulp(max(abs(value), 1e-6))))))
    if float(simple) == value:
        return simple
    return Fraction(f"{value:.15g}") if float(f"{value:.15g}") == value else None


def exact(value: float) -> Fraction:
    """The number that a float stands for: 0.1 is one tenth, and 0.333…3 one third."""
    return tidy(value) or Fraction(repr(value))


def fractions(values: Any) -> Array:
    """An array of the exact values of floats, whole numbers or Fractions."""
    array = np.asarray(values)
    flat = [exact(item) if isinstance(item, float) else Fraction(item) for item in array.ravel().tolist()]
    return np.array(flat, dtype=object).reshape(array.shape)


def is_exact(values: Array) -> bool:
    return values.dtype == object


def common_denominator(values: Array) -> int | None:
    """The least whole number that makes all `values` whole, if they are tidy and floats can hold the products."""
    denominator, rest = 1, values.ravel()
    for first in range(0, len(rest), 8192):  # a stretch at a time stays in the processor's cache
        sample = rest[first : first + 8192]
        while (off := np.rint(sample * denominator) / denominator != sample).any():
            value = tidy(float(sample[off.argmax()]))
            if value is None or denominator % value.denominator == 0:
                return None
            denominator = math.lcm(denominator, value.denominator)
            if denominator > 10**15:
                return None
    return denominator if largest_size(rest) * denominator <= 10**15 else None


def common_unit(values: Iterable[Fraction]) -> Fraction:
    """The largest fraction of which all `values` are whole multiples."""
    values = list(values)
    return Fraction(math.gcd(*(v.numerator for v in values)), math.lcm(*(v.denominator for v in values)))


def to_json(value: Number) -> int | float | str:
    """A number as a file holds it: plain if that reads back the same, else text such as "1/3"."""
    number = value if isinstance(value, Fraction) else exact(value)
    if number.denominator == 1 and abs(number) < WHOLE_FLOATS:
        return int(number)
    plain = float(number)
    return plain if Fraction(repr(plain)) == number == exact(plain) else str(number)
