"""A file's cells, before anything is known of their meaning."""

from collections.abc import Sequence
from functools import cached_property
from itertools import compress, zip_longest
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError
from ..numbers import Array
from .column import END, Column, Stretch, as_texts, packed, texts, unpacked

BLOCK = 500  # rows that a reader hands over at once
MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 5_000_000, 5000, 25_000_000


def check_size(rows: int, columns: int) -> None:
    for count, most, noun in (
        (rows, MOST_ROWS, "rows"),
        (columns, MOST_COLUMNS, "columns"),
        (rows * columns, MOST_CELLS, "cells"),
    ):
        if count > most:
            raise InputError(f"The table has {count:,} {noun}, and the limit is {most:,}.")


class Block(NamedTuple):
    lines: Array  # where each row stands in the file
    widths: Array
    columns: list[Stretch]  # short rows are filled up with blanks


class Cells:
    """The rows that are not blank."""

    def __init__(self, unit: str = "line", commas_are_decimal: bool = False) -> None:
        self.unit, self.commas_are_decimal = unit, commas_are_decimal  # what the file's rows are called
        self.header: Sequence[str] | None = None  # if the format says what it is
        self.label: str | None = None  # likewise
        self._blocks, self._rows, self._cells = list[Block](), 0, 0
        self._open: tuple[Block | None, list[list[str]]] = None, []  # the block last looked into

    def add(self, rows: Sequence[Sequence[Any]], lines: Array) -> None:
        check_size(1, max(map(len, rows), default=0))
        columns = list(zip_longest(*rows, fillvalue=""))
        if columns and "" not in columns[0] and "" not in columns[-1]:
            self.add_columns(columns, lines)
        elif any(filled := [bool("".join(map(str, row)).strip()) for row in rows]):
            widths = np.array([len(row) for row in compress(rows, filled)])
            self.add_columns([list(compress(column, filled)) for column in columns], lines[filled], widths)

    def add_columns(self, columns: Sequence[Any], lines: Array, widths: Array | None = None) -> None:
        self._rows, self._cells = self._rows + len(lines), self._cells + len(lines) * len(columns)
        check_size(self._rows, self._cells // self._rows)
        widths = np.full(len(lines), len(columns)) if widths is None else widths
        self._blocks.append(Block(lines, widths, [packed(column) for column in columns]))

    def __len__(self) -> int:
        return self._rows

    def __getitem__(self, row: int) -> list[str]:
        place = int(self._starts.searchsorted(row, "right")) - 1
        if (block := self._blocks[place]) is not self._open[0]:
            self._open = block, [unpacked(stretch) for stretch in block.columns]
        row -= int(self._starts[place])
        return as_texts(column[row] for column in self._open[1][: block.widths[row]])

    @cached_property
    def lines(self) -> Array:
        return np.concatenate([block.lines for block in self._blocks])

    @cached_property
    def widths(self) -> Array:
        return np.concatenate([block.widths for block in self._blocks])

    def columns(self, count: int, chosen: Array) -> list[Column]:
        """The first columns, with the rows that are flagged."""
        parts, lengths = [], []
        for block, flags in zip(self._blocks, np.split(chosen, self._starts[1:]), strict=True):
            if length := int(flags.sum()):
                stretches = block.columns[:count]
                if length < len(flags):
                    stretches = [packed(list(compress(texts(stretch), flags))) for stretch in stretches]
                parts.append(stretches + [END * (length - 1)] * (count - len(stretches)))
                lengths.append(length)
        return [Column.of(stretches, lengths) for stretches in zip(*parts, strict=True)]

    @cached_property
    def _starts(self) -> Array:
        return np.cumsum([0, *(len(block.lines) for block in self._blocks[:-1])])
