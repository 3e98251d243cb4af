"""Weka's ARFF. scipy reads the attributes; the rows under them are a text table."""

import io
import re
from pathlib import Path
from urllib.parse import quote, unquote

from ..errors import InputError, damaged, quoted
from . import delimited
from .cells import Cells
from .text import pages, read_text


def read(path: Path, sheet: str | None = None) -> Cells:
    from scipy.io import arff

    text = read_text(path)
    if not (mark := re.search(r"(?im)^[ \t]*@data\b", text)):
        raise InputError(f"{quoted(path.name)} cannot be read as ARFF, as it has no line @data.")
    # scipy keeps names as ASCII bytes, so other letters pass through it escaped.
    head = re.sub(r"[^\0-\x7f]+", lambda match: quote(match[0]).replace("%", "~~"), text[: mark.end()])
    with damaged(path, "ARFF with numeric and nominal attributes"):
        about = arff.loadarff(io.StringIO(head, newline=None))[1]
    names = [unquote(name.replace("~~", "%")).strip("\"'") for name in about.names()]
    nominal = [name for name, kind in zip(names, about.types(), strict=True) if kind == "nominal"]
    rows = "\n" * head.count("\n") + "".join(map(_plain, pages(text[mark.end() :])))
    if rows.lstrip().startswith("{"):
        raise InputError(f"{quoted(path.name)} is sparse ARFF; save it with every value written out.")
    cells = delimited.parse(rows, "'" if re.search(r"(?m)(^|[,\s])'", rows[: len(head) + 100_000]) else '"')
    cells.header = names
    cells.label = next((name for name in nominal if name.lower() == "class"), nominal[-1] if nominal else None)
    return cells


def _plain(page: str) -> str:
    """With no comments, and a blank for each missing value."""
    return re.sub(r"(?m)^[ \t]*%.*|(?<![^,\s])\?(?![^,\s])", "", page) if "%" in page or "?" in page else page
