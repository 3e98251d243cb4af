"""Weka's ARFF."""

import io
import re
from pathlib import Path
from urllib.parse import quote, unquote

from ..errors import damaged
from .cells import Cells, as_text
from .text import read_text


def read(path: Path, sheet: str | None = None) -> Cells:
    from scipy.io import arff

    # scipy keeps names as ASCII bytes, so other letters pass through it escaped.
    text = re.sub(r"[^\0-\x7f]+", lambda match: quote(match[0]).replace("%", "~~"), read_text(path))
    with damaged(path, "ARFF with numeric and nominal attributes"):
        records, about = arff.loadarff(io.StringIO(text, newline=None))
    cells, names = Cells("row"), [_restored(name).strip("\"'") for name in about.names()]
    nominal = [name for name, kind in zip(names, about.types(), strict=True) if kind == "nominal"]
    cells.header = names
    cells.label = next((name for name in nominal if name.lower() == "class"), nominal[-1] if nominal else None)
    rows = [[_cell(value) for value in record] for record in records.tolist()]
    return cells.add(rows, range(1, len(rows) + 1))


def _cell(value: object) -> str:
    return _restored(value.decode()).strip("\"'") * (value != b"?") if isinstance(value, bytes) else as_text(value)


def _restored(text: str) -> str:
    return unquote(text.replace("~~", "%"))
