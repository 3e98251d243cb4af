"""Cells on their way to a spreadsheet, and back."""

import csv
import io
import re
from collections.abc import Iterable

from ..numbers import looks_like_number

SPLIT, CLASS_ORDER = "split", "class order"  # columns that a table of points has only when it needs them
_FORMULA = re.compile(r"'*\s*[=+\-@]")


def inert(cell: str) -> str:
    """A spreadsheet would run text that begins like a formula; an apostrophe keeps it text."""
    return "'" + cell if _FORMULA.match(cell) and not (looks_like_number(cell) and "/" not in cell) else cell


def restored(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def as_csv(rows: Iterable[Iterable[object]], delimiter: str = ",") -> str:
    """The cells are numbers, or text that has been made `inert`."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


def clipboard_text(rows: Iterable[Iterable[str]]) -> str:
    """A table as it is shown. A fraction would be taken for a date, so it stays text."""

    def cell(text: str) -> str:
        if not looks_like_number(text):
            return inert(text)
        return "'" + text if "/" in text else text.replace("−", "-").replace(",", "")

    return as_csv(([cell(text) for text in row] for row in rows), "\t")
