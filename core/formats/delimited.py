"""Text tables: cells between commas, semicolons or tabs, or aligned with spaces."""

import csv
import io
import re
from itertools import chain, islice
from pathlib import Path

import numpy as np

from ..errors import InputError
from ..numbers import looks_like_number
from . import libsvm
from .cells import BLOCK, Cells, check_size
from .text import occurrences, pages, read_text

_DELIMITERS = ",;\t| "


def read(path: Path, sheet: str | None = None, most: int | None = None) -> Cells:
    """Or only the lines within the first `most` characters."""
    text = read_text(path)
    text = text[:most].rpartition("\n")[0] if most else text
    return libsvm.parse(text) if libsvm.is_libsvm(text) else parse(text)


def parse(text: str, quote: str = '"') -> Cells:
    delimiter = _delimiter(text)
    total, cells = occurrences("\n", text) + (not text.endswith("\n")), Cells(commas_are_decimal=delimiter == ";")
    check_size(total, (occurrences(delimiter, text) // total + 1) * (delimiter != " "))  # roughly, before any parsing
    lines = chain.from_iterable(io.StringIO(page, newline=None) for page in pages(text))
    if delimiter == " ":
        lines = chain.from_iterable(map(str.rstrip, page.replace("\t", " ").splitlines()) for page in pages(text))
    reader, done = csv.reader(lines, delimiter=delimiter, quotechar=quote, skipinitialspace=True), 0
    try:
        while rows := list(islice(reader, BLOCK)):
            numbers = np.arange(done + 1, done + 1 + len(rows))
            if reader.line_num > numbers[-1]:  # some quoted cells run over several lines
                numbers += np.cumsum([0, *("".join(row).count("\n") for row in rows[:-1])])
            cells.add(rows, numbers)
            done = reader.line_num
    except csv.Error as error:
        raise InputError(f"Line {reader.line_num} cannot be read: {error}.") from None
    return cells


def _delimiter(text: str) -> str:
    """The last lines show the dialect, as a title or comments may stand above the table."""
    import clevercsv

    lines = [line for line in text[-20_000:].splitlines() if line.strip() and not line.startswith("#")]
    sample = "\n".join(lines[len(text) > 20_000 and len(lines) > 1 :][-60:])
    with_commas = [line for line in sample.splitlines() if "," in line]
    if with_commas and all(map(_has_spaced_decimal_commas, with_commas)):
        return " "
    dialect = clevercsv.Detector().detect(sample, delimiters=list(_DELIMITERS)) if sample else None
    return dialect.delimiter if dialect and dialect.delimiter else " "


def _has_spaced_decimal_commas(line: str) -> bool:
    """As in `1,5 2,5 a`, which would pass for the cells `1`, `5 2` and `5 a`."""
    words = line.split(" ")
    decimal = all(re.fullmatch(r"[-+−]?[0-9]+,[0-9]+", word) for word in words if "," in word)
    return decimal and sum(map(looks_like_number, words)) > 1 and not re.search(r"[;\t|]", line)
