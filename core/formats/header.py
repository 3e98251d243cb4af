"""Which row names a table's columns."""

import re
from itertools import pairwise
from typing import NamedTuple

from ..errors import InputError
from ..numbers import looks_like_number, read_number
from .cells import Cells

LABEL_NAMES = ("label", "class", "target", "species", "category", "group", "labels", "classes")
_COMMENT_MARK = re.compile(r"^(#+ *+(?!of )|%+$)")
_NO_NAME = re.compile(r"[-–—=:+ ]*|[(\[].*[)\]]")  # a blank, a rule, or a unit in brackets
_LOOKED_AT = 10_000  # rows


class Header(NamedTuple):
    row: int
    names: list[str]


def header_and_start(cells: Cells, top: int, first: int, width: int) -> tuple[Header | None, int]:
    """And the row at which the data begin. Those from `top` to `first`, the first with numbers, have no values."""
    for start in (top, first):
        if header := _above(cells, start, width):
            return header, start
    if first < len(cells) and _is_of_numbers(cells, first):
        return _at(cells, first, width), first + 1
    return None, first


def _above(cells: Cells, row: int, width: int) -> Header | None:
    """The row just above or, if that holds only units or a rule, the one above it."""
    lower, upper = _at(cells, row - 1, width), _at(cells, row - 2, width)
    if upper and (len(cells[row - 1]) == width or _NO_NAME.fullmatch("".join(cells[row - 1]))):
        return upper if not lower or _merit(upper.names) > _merit(lower.names) else lower
    return lower


def _at(cells: Cells, row: int, width: int) -> Header | None:
    names = [_COMMENT_MARK.sub("", cells[row][0]), *cells[row][1:]] if row >= 0 else []
    names = names[1:] if len(names) == width + 1 and not names[0] else names  # "# x y class"
    fits = len(names) in (width, width - 1) and sum(map(bool, names)) >= max(min(width, 2), len(names) / 2)
    return Header(row, [name.strip() for name in [""] * (width - len(names)) + names]) if fits else None


def _merit(names: list[str]) -> tuple[bool, int]:
    return any(name.lower() in LABEL_NAMES for name in names), len({n for n in names if not _NO_NAME.fullmatch(n)})


def _is_of_numbers(cells: Cells, row: int) -> bool:
    """Whether it is a header such as `class,400,500` or `0,1,y`, rather than a point in a class of its own."""
    own = cells[row]
    numbers = list(filter(looks_like_number, own))
    counting = len(numbers) > 1 and numbers == [str(number) for number in range(len(numbers))]
    names = {*LABEL_NAMES, "y"} if counting else {*LABEL_NAMES} - {"target", "group"}  # which a class may be called
    titles = {cell for cell in own if cell.strip().lower() in names}
    if not titles and _lies_far_out(cells, row):
        titles = set(own) - set(numbers)
    return bool(titles) and all(titles.isdisjoint(cells[k]) for k in range(row + 1, min(len(cells), _LOOKED_AT)))


def _lies_far_out(cells: Cells, row: int) -> bool:
    """As years or wavelengths do: rising, and each farther from its column than that is wide."""
    own, later = cells[row], [cells[k] for k in range(row + 1, min(len(cells), row + 50))]
    places = [place for place, cell in enumerate(own) if cell.isdigit()]
    if len(later) < 6 or not 1 < len(places) == len(own) - 1:
        return False
    try:
        numbers, *others = ([read_number(each[place]) for place in places] for each in (own, *later))
    except InputError, IndexError:
        return False
    ranges = ((min(column), max(column)) for column in zip(*others, strict=True))
    far = all(number > 2 * high - low for number, (low, high) in zip(numbers, ranges, strict=True))
    return far and numbers[0] >= 100 and all(one < other for one, other in pairwise(numbers))
