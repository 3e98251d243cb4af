"""A file's cells as text, before anything is known of their meaning."""

from array import array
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
        self._flat, self._widths, self._lines = list[str](), array("q"), array("q")

    def add(self, rows: Sequence[Sequence[str]], lines: Iterable[int]) -> "Cells":
        filled = list(map(str.strip, map("".join, rows)))
        self._lines.extend(compress(lines, filled))
        self._widths.extend(map(len, compress(rows, filled)))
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
        cells: list[str] = []
        for first in range(0, len(rows), 50_000):  # between stretches, the window's thread gets its turn
            places = self._starts[rows[first : first + 50_000]] + place
            if len(places) > 1 and not np.ptp(steps := np.diff(places)):
                cells += self._flat[places[0] : places[-1] + 1 : steps[0]]
            else:
                cells += map(self._flat.__getitem__, places.tolist())
        return cells

    @cached_property
    def _starts(self) -> Array:
        return np.cumsum(self.widths) - self.widths


def as_texts(values: Iterable[object]) -> list[str]:
    """Typed cells as they would be written: the label 1 is not 1.0, and NaN is a missing value."""
    return [
        repr(value).removesuffix(".0") * (value == value) if type(value) is float else str(value) for value in values
    ]
