"""One column of a table. It is packed a stretch at a time, as millions of small strings cost seconds and gigabytes."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain
from typing import Any

import numpy as np

from ..numbers import Array

END = "\0"  # between the cells of a stretch of text
type Stretch = str | Array  # text, or numbers that the file held as numbers


def packed(cells: Sequence[Any] | Array) -> Stretch:
    if isinstance(cells, np.ndarray):
        return cells if cells.dtype.kind in "iuf" else packed(as_texts(cells.tolist()))
    try:
        text = END.join(cells)
    except TypeError:
        return np.array(cells) if set(map(type, cells)) == {float} else packed(as_texts(cells))
    return text if text.count(END) < len(cells) else END.join(cell.replace(END, " ") for cell in cells)


def unpacked(stretch: Stretch) -> list[Any]:
    return stretch.split(END) if isinstance(stretch, str) else stretch.tolist()


def texts(stretch: Stretch) -> list[str]:
    return stretch.split(END) if isinstance(stretch, str) else as_texts(stretch.tolist())


def as_texts(values: Iterable[object]) -> list[str]:
    """Typed cells as they would be written: the label 1 is not 1.0, and NaN is a missing value."""
    return [
        repr(value).removesuffix(".0") * (value == value) if type(value) is float else str(value) for value in values
    ]


@dataclass(frozen=True, eq=False)
class Column:
    parts: list[tuple[int, Stretch]]  # each stretch after the number of its first row

    @classmethod
    def of(cls, stretches: Sequence[Stretch], lengths: Iterable[int]) -> Column:
        return cls(list(zip(accumulate(lengths, initial=0), stretches, strict=False)))

    def __getitem__(self, row: int) -> str:
        first, stretch = self.parts[bisect_right(self.parts, row, key=lambda part: part[0]) - 1]
        row -= first
        return stretch.split(END, row + 1)[row] if isinstance(stretch, str) else texts(stretch[row : row + 1])[0]

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(texts(stretch) for _, stretch in self.parts)

    @property
    def is_blank(self) -> bool:
        return not any(self)

    def sample(self, most: int = 200) -> list[str]:
        """Cells from all over it."""
        cells = list(chain.from_iterable(unpacked(stretch) for _, stretch in self.parts[:: len(self.parts) // 16 + 1]))
        return as_texts(cells[:: len(cells) // most + 1])

    @cached_property
    def distinct(self) -> set[str]:
        return set(as_texts(set(chain.from_iterable(unpacked(stretch) for _, stretch in self.parts))))

    def holding(self, mark: str) -> Iterator[tuple[int, str]]:
        """The stretches of text in which a mark occurs."""
        return ((first, stretch) for first, stretch in self.parts if isinstance(stretch, str) and mark in stretch)
