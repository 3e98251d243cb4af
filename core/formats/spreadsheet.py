"""Cells on their way to a spreadsheet."""

import csv
import io
from collections.abc import Iterable

from ..numbers import looks_like_number


def inert(cell: str) -> str:
    """A spreadsheet would run text that begins like a formula; an apostrophe keeps it text."""
    if looks_like_number(cell):
        return cell.replace("−", "-")
    return "'" + cell if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def clipboard_text(rows: Iterable[Iterable[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(map(inert, row) for row in rows)
    return text.getvalue()
