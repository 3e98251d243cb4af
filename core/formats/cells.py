"""A file's cells as text, before anything is known of their meaning."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, compress

import numpy as np

from ..errors import InputError
from ..numbers import Array

MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 5_000_000, 5000, 25_000_000


def check_size(rows: int, columns: int) -> None:
    for count, most, noun in (
        (rows, MOST_ROWS, "rows"),
        (columns, MOST_COLUMNS, "columns"),
        (rows * columns, MOST_CELLS, "cells"),
    ):
        if count > most:
            raise InputError(f"The table has {count:,} {noun}, and the limit is {most:,}.")


class Cells:
    """The rows that are not blank, kept end to end: a million small lists would cost seconds of garbage collection."""

    def __init__(self, unit: str = "line", commas_are_decimal: bool = False) -> None:
        self.unit, self.commas_are_decimal = unit, commas_are_decimal  # what the file's rows are called
        self.header: Sequence[str] | None = None  # if the format says what it is
        self.label: str | None = None  # likewise
        self._flat, self._widths, self._lines = list[str](), list[int](), list[int]()

    def add(self, rows: Sequence[Sequence[str]], lines: Iterable[int]) -> "Cells":
        filled = list(map(str.strip, map("".join, rows)))
        self._lines += compress(lines, filled)
        self._widths += map(len, compress(rows, filled))
        self._flat += chain.from_iterable(compress(rows, filled))
        check_size(len(self), len(self._flat) // max(len(self), 1))
        return self

    def __len__(self) -> int:
        return len(self._lines)

    def __getitem__(self, row: int) -> list[str]:
        return self._flat[self._starts[row] : self._starts[row] + self._widths[row]]

    @cached_property
    def lines(self) -> Array:
        return np.array(self._lines)

    @cached_property
    def widths(self) -> Array:
        return np.array(self._widths)

    def column(self, place: int, rows: Array) -> list[str]:
        return self._array[self._starts[rows] + place].tolist()

    @cached_property
    def _starts(self) -> Array:
        return np.cumsum(self.widths) - self.widths

    @cached_property
    def _array(self) -> Array:
        return np.fromiter(self._flat, object, len(self._flat))


def as_text(value: object) -> str:
    """A typed cell as it would be written: the label 1 is not 1.0, and NaN is a missing value."""
    if isinstance(value, float):
        return "" if value != value else repr(value).removesuffix(".0")
    return str(value)
