"""Where the table stands among a file's rows: below any title and header, and between any comments."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ..errors import InputError
from ..notation import counted
from ..numbers import Array, looks_like_number
from .cells import Cells, check_size
from .column import texts
from .header import header_and_start

MISSING = {"", "na", "n/a", "#n/a", "?", "null", "none"}  # in a column of numbers


@dataclass(frozen=True, eq=False)
class Layout:
    header: Sequence[str] | None
    width: int
    rows: Array  # a flag for each that holds data
    skipped: list[int]  # the lines above the table, and comments

    @classmethod
    def of(cls, cells: Cells) -> Layout:
        if not len(cells):
            raise InputError("The file holds no rows.")
        if cells.header:
            return cls(cells.header, len(cells.header), _whole(cells, np.ones(len(cells), bool), len(cells.header)), [])
        sample = [cells[row] for row in range(max(len(cells) - 200, 0), len(cells))]
        sample = [row for row in sample if not row[0].startswith("#")] or sample
        width = Counter(map(len, sample[::-1])).most_common(1)[0][0]
        check_size(len(cells), width)
        full = [row for row in sample if len(row) == width]
        numeric = [
            place for place, column in enumerate(zip(*full, strict=True)) if mostly_numbers(column[len(full) > 1 :])
        ]
        if not numeric:
            raise InputError("The file needs at least one column of numbers and one of labels.")

        def is_data(row: list[str]) -> bool:
            numbers = sum(looks_like_number(row[place]) for place in numeric if place < len(row))
            words = sum(_is_word(row[place]) for place in numeric if place < len(row))
            return numbers >= max(words, 1) and sum(map(bool, row)) >= min(width, 2) and not _is_comment(row, width)

        def lacks_values(row: list[str]) -> bool:
            return len(row) == width and all(row[place].strip().lower() in MISSING for place in numeric)

        first = next((number for number in range(len(cells)) if is_data(cells[number])), len(cells))
        top = next((number for number in range(first, 0, -1) if not lacks_values(cells[number - 1])), 0)
        header, first = header_and_start(cells, top, first, width)
        rows = np.ones(len(cells), bool)
        skipped = [int(cells.lines[row]) for row in range(first) if not header or row != header.row]
        marked = (
            row
            for start, stretch in cells.columns(1, rows)[0].holding("#")
            for row, cell in enumerate(texts(stretch), start)
            if cell.startswith("#") and row >= first
        )
        comments = [row for row in marked if not is_data(cells[row])]
        rows[:first] = rows[comments] = False
        names = header.names if header else None
        return cls(names, width, _whole(cells, rows, width), skipped + cells.lines[comments].tolist())


def _whole(cells: Cells, rows: Array, width: int) -> Array:
    """The rows, of which there must be some, each of that width."""
    for row in np.flatnonzero(rows & (cells.widths != width)).tolist():
        if cells.widths[row] < width or "".join(cells[row][width:]).strip():
            place = f"{cells.unit.capitalize()} {cells.lines[row]}"
            raise InputError(f"{place} has {counted(cells.widths[row], 'cell')} where the others have {width}.")
    if not rows.any():
        raise InputError("The file holds no rows of numbers.")
    return rows


def _is_comment(row: list[str], width: int) -> bool:
    """A class may be called #1, but no point is "# 1" or has another number of cells."""
    return row[0].startswith("#") and (len(row) != width or row[0][1:2] in ("", " "))


def _is_word(cell: str) -> bool:
    return cell.strip().lower() not in MISSING and not looks_like_number(cell)


def mostly_numbers(cells: Sequence[str]) -> bool:
    half = -(-len(cells) // 2)
    numbers = len(list(islice(filter(looks_like_number, cells), half)))
    return numbers > 0 and (numbers == half or numbers >= sum(map(_is_word, cells)))
